package dev.furrow.app;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a system in the package of a feature, to be scheduled whenever that feature is enabled. Put
 * it on one of these, which need not be public; any other use stops the start.
 *
 * <ul>
 *   <li>A class that implements {@link dev.furrow.SystemObject} and has a constructor with no
 *       parameters. Each start makes a new object.
 *   <li>A static field that holds a {@link dev.furrow.SystemSpec}.
 *   <li>A static method with no parameters that returns one. Each start calls it once.
 * </ul>
 *
 * <p>A feature's systems are scheduled by class name, and then by member name. Where the order
 * matters, say so in the spec, with {@code before} or {@code after}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD})
public @interface AutoSchedule {}
