package dev.furrow;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the components that must go with this one. An entity that gains it also gains the
 * {@linkplain Component default} of each that it lacks, and of what those require in turn. Removing
 * a component that another still requires is refused.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Requires {
  /** The components that are required. */
  Class<? extends Component>[] value();
}
