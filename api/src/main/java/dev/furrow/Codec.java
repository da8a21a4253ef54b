package dev.furrow;

import dev.furrow.spi.Coding;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Says how snapshots keep the objects of one class: as a <b>form</b>, which is anything that they
 * can keep already, such as a record. Give it to {@link World#register(Codec)}. It also serves
 * subclasses.
 *
 * @param <T> the class
 * @param <S> the form
 */
public final class Codec<T, S> {
  final Coding<T, S> coding;

  private Codec(Coding<T, S> coding) {
    this.coding = coding;
  }

  /** Returns a codec for objects that never change. Only files need their form. */
  public static <T, S> Codec<T, S> ofValue(
      Class<T> type,
      Class<S> form,
      Function<? super T, ? extends S> save,
      Function<? super S, ? extends T> load) {
    return new Codec<>(Coding.ofValue(type, form, save, load));
  }

  /**
   * Returns a codec for objects that change.
   *
   * @param save returns a form that does not change with the object
   * @param make returns a blank object, for a file to be loaded into
   * @param restore puts a form's state into an object, which may be the one that it came from
   */
  public static <T, S> Codec<T, S> ofMutable(
      Class<T> type,
      Class<S> form,
      Function<? super T, ? extends S> save,
      Supplier<? extends T> make,
      BiConsumer<? super T, ? super S> restore) {
    return new Codec<>(Coding.ofMutable(type, form, save, make, restore));
  }

  /** Returns one that marks a class as {@link Transient}, for a class that cannot be annotated. */
  public static <T> Codec<T, Void> ofTransient(Class<T> type) {
    return new Codec<>(Coding.ofTransient(type));
  }
}
