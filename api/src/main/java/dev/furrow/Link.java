package dev.furrow;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record as a kind of link from one entity, the source, to another, the target. Its fields
 * are carried by each link. Make links with {@link World#link}, and read them through {@link
 * Links}.
 *
 * <p>A source has the type as a tag while it has any such link, so queries can filter on it, and
 * {@code remove} takes all those links away. Links go when their source dies.
 */
public interface Link extends Component {
  /** How many links each end may have. A new link replaces those that would break the limit. */
  enum Shape {
    /** A source has one target, and a target one source. */
    ONE_TO_ONE,
    /** A source has one target, and a target any number of sources. */
    ONE_TO_MANY,
    /** Both ends have any number, with one link for each pair. */
    MANY_TO_MANY
  }

  /** What destroying an entity does to the links that point at it. */
  enum OnTargetDeath {
    /** They go, and their sources live. */
    UNLINK,
    /** Their sources are destroyed too. */
    DESTROY_SOURCE,
    /** The call throws and changes nothing, unless it destroys their sources too. */
    REFUSE
  }

  /** Put this on a link's record to change the defaults. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface Rules {
    /** How many links each end may have. */
    Shape shape() default Shape.MANY_TO_MANY;

    /** What destroying a target does. */
    OnTargetDeath onTargetDeath() default OnTargetDeath.UNLINK;
  }
}
