package dev.furrow.logic;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field of a {@link Logic} to be filled by its type, before {@code init}. It gets the
 * latest object of that type that was {@linkplain Actor#inject injected} into the entity; failing
 * that, the world's resource, which it then follows from tick to tick; or the {@link
 * dev.furrow.World} or {@link Logics} itself.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Inject {
  /** Returns whether the logic may start with nothing for this field. Default: that is an error. */
  boolean optional() default false;
}
