package dev.furrow.spi;

import static java.util.Objects.requireNonNull;

import dev.furrow.Transient;
import dev.furrow.spi.image.Tape;
import dev.furrow.spi.image.Taping;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a {@link dev.furrow.Codec}.
 *
 * @param <T> the class
 * @param <S> the form
 */
public final class Coding<T, S> {
  private final Class<T> type;
  private final Class<S> form;
  private final @Nullable Function<? super T, ? extends S> save;
  private final @Nullable Function<? super S, ? extends T> load;
  private final @Nullable Supplier<? extends T> make;
  private final @Nullable BiConsumer<? super T, ? super S> restore;
  private final @Nullable Taping<T, S> taping;

  private Coding(
      Class<T> type,
      Class<S> form,
      @Nullable Function<? super T, ? extends S> save,
      @Nullable Function<? super S, ? extends T> load,
      @Nullable Supplier<? extends T> make,
      @Nullable BiConsumer<? super T, ? super S> restore,
      @Nullable Taping<T, S> taping) {
    this.type = given(type);
    this.form = given(form);
    this.save = save;
    this.load = load;
    this.make = make;
    this.restore = restore;
    this.taping = taping;
  }

  /** See {@link dev.furrow.Codec#ofValue}. */
  public static <T, S> Coding<T, S> ofValue(
      Class<T> type,
      Class<S> form,
      Function<? super T, ? extends S> save,
      Function<? super S, ? extends T> load) {
    return new Coding<>(type, form, given(save), given(load), null, null, null);
  }

  /** See {@link dev.furrow.Codec#ofMutable}. */
  public static <T, S> Coding<T, S> ofMutable(
      Class<T> type,
      Class<S> form,
      Function<? super T, ? extends S> save,
      Supplier<? extends T> make,
      BiConsumer<? super T, ? super S> restore) {
    return new Coding<>(type, form, given(save), null, given(make), given(restore), null);
  }

  /**
   * Does the same as {@link #ofMutable}, for add-ons whose objects a snapshot in memory should keep
   * with no allocation. Only a file's forms go to {@code restore}.
   */
  public static <T, S> Coding<T, S> ofTaped(
      Class<T> type,
      Class<S> form,
      Taping<T, S> taping,
      Supplier<? extends T> make,
      BiConsumer<? super T, ? super S> restore) {
    Function<T, S> save =
        object -> {
          Tape tape = new Tape();
          taping.write(object, tape, _ -> {});
          return taping.formOf(tape);
        };
    return new Coding<>(type, form, save, null, given(make), given(restore), given(taping));
  }

  /** Returns one that marks a class as {@link Transient}, for a class that cannot be annotated. */
  public static <T> Coding<T, Void> ofTransient(Class<T> type) {
    return new Coding<>(type, Void.class, null, null, null, null, null);
  }

  /** Returns the class. */
  public Class<T> type() {
    return type;
  }

  /** Returns the form's class. */
  public Class<S> form() {
    return form;
  }

  /** Returns whether it came from {@link #ofTransient}. */
  public boolean isTransient() {
    return save == null;
  }

  /** Returns whether it came from {@link #ofMutable} or {@link #ofTaped}. */
  public boolean isMutable() {
    return make != null;
  }

  /** Returns what {@link #ofTaped} was given, if it came from that. */
  public @Nullable Taping<T, S> taping() {
    return taping;
  }

  /** Returns an object's form. */
  public @Nullable Object save(Object object) {
    return requireNonNull(save).apply(type.cast(object));
  }

  /** Returns the value that a form stands for. */
  public Object load(Object saved) {
    return requireNonNull(load).apply(form.cast(saved));
  }

  /** Returns a blank mutable object. */
  public Object make() {
    return requireNonNull(make).get();
  }

  /** Puts a form's state into a mutable object. */
  public void restore(Object object, Object saved) {
    requireNonNull(restore).accept(type.cast(object), form.cast(saved));
  }

  private static <A> A given(A argument) {
    return requireNonNull(
        argument, "An argument of the codec is null. Pass its classes and functions.");
  }
}
