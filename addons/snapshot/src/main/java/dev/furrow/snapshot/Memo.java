package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one object held: its own fields or contents, and not theirs. It can be used again. */
@SuppressWarnings(
    "FunctionalInterfaceClash") // It is a function so that listing a container allocates nothing.
final class Memo
    implements Consumer<@Nullable Object>, BiConsumer<@Nullable Object, @Nullable Object> {
  static final int ROUNDS = 4;

  private static final Object[] NONE = {};
  private static final long[] NO_BITS = {};

  @Nullable Shape shape;
  @Nullable Object origin;

  /** Its references; for a record or an object, by member. */
  @Nullable Object[] references = NONE;

  int size;

  /** When it is put back: see {@link #roundOf}. */
  int round;

  /** Whether it is of a map that reading reorders. */
  boolean isInAccessOrder;

  /** The identity hash of the last map that was tried for that, since a trial copies it. */
  private int tried;

  private long[] bits = NO_BITS;

  /** A copy of an array of primitives. */
  private @Nullable Object array;

  void take(Shape shape, Object object) {
    clear();
    this.shape = shape;
    this.origin = object;
    switch (shape.kind) {
      case ARRAY -> takeArray(object);
      case FIXED, CONTAINER -> Containers.list(object, this);
      case VALUE_CODEC, MUTABLE_CODEC ->
          accept(
              requireNonNull(
                  requireNonNull(shape.codec).save(object),
                  "A codec saved an object as null. Return a form."));
      default -> takeMembers(shape, object);
    }
    round = roundOf(shape, object);
    if (object instanceof LinkedHashMap<?, ?> && tried != System.identityHashCode(object)) {
      tried = System.identityHashCode(object);
      isInAccessOrder = Containers.isInAccessOrder(object);
    }
  }

  /**
   * Hashing needs its keys whole, sorting may look things up too, and a codec needs all of its
   * form.
   */
  private int roundOf(Shape own, Object object) {
    if (own.kind == Shape.Kind.MUTABLE_CODEC) {
      Class<?> form = requireNonNull(references[0]).getClass();
      return form == String.class
              || Primitive.of(form.isArray() ? form.componentType() : form) != null
          ? 0
          : 3;
    } else if (own.kind != Shape.Kind.CONTAINER
        || object instanceof List<?>
        || object instanceof Deque<?>) {
      return 0;
    }
    return object instanceof SortedSet<?>
            || object instanceof SortedMap<?, ?>
            || object instanceof Queue<?>
        ? 2
        : 1;
  }

  /** Takes a mutable object's memo. */
  void putBack() {
    Shape own = requireNonNull(shape);
    Object object = requireNonNull(origin);
    switch (own.kind) {
      case ARRAY ->
          System.arraycopy(
              object instanceof Object[] ? references : requireNonNull(array),
              0,
              object,
              0,
              Array.getLength(object));
      case CONTAINER -> Containers.refill(object, references, size);
      case MUTABLE_CODEC ->
          requireNonNull(own.codec).restore(object, requireNonNull(references[0]));
      default -> putMembersBack(own, object);
    }
  }

  /** Returns a member's value, an element, a form, or a copy of a whole array of primitives. */
  @Nullable Object value(int index) {
    Shape own = requireNonNull(shape);
    Primitive primitive = own.members.isEmpty() ? null : own.members.get(index).primitive;
    return primitive == null
        ? references[index]
        : own.kind == Shape.Kind.OBJECT
            ? primitive.box(bits[index])
            : own.members.get(index).get(requireNonNull(origin));
  }

  /** Returns its copy, if it is of an array of primitives. */
  @Nullable Object primitives() {
    return requireNonNull(shape).kind == Shape.Kind.ARRAY && !(origin instanceof Object[])
        ? array
        : null;
  }

  /** Returns what names one of its references in errors. */
  String place(int index, String own) {
    List<Member> members = requireNonNull(shape).members;
    return members.isEmpty() ? own : members.get(index).place;
  }

  void clear() {
    Arrays.fill(references, 0, size, null);
    size = 0;
    origin = null;
  }

  @Override
  public void accept(@Nullable Object reference) {
    if (size == references.length) {
      references = Arrays.copyOf(references, Math.max(4, size * 2));
    }
    references[size++] = reference;
  }

  @Override
  public void accept(@Nullable Object key, @Nullable Object value) {
    accept(key);
    accept(value);
  }

  private void takeMembers(Shape own, Object object) {
    bits = bits.length < own.members.size() ? new long[own.members.size()] : bits;
    for (int i = 0; i < own.members.size(); i++) {
      Member member = own.members.get(i);
      if (member.primitive != null && own.kind == Shape.Kind.OBJECT) {
        bits[i] = member.getBits(object);
      }
      accept(member.primitive == null ? member.get(object) : null);
    }
  }

  private void putMembersBack(Shape own, Object object) {
    for (int i = 0; i < size; i++) {
      Member member = own.members.get(i);
      if (member.primitive != null) {
        member.setBits(object, bits[i]);
      } else {
        member.set(object, references[i]);
      }
    }
  }

  private void takeArray(Object source) {
    if (source instanceof Object[] elements) {
      for (Object element : elements) {
        accept(element);
      }
      return;
    }
    int length = Array.getLength(source);
    if (array == null
        || array.getClass() != source.getClass()
        || Array.getLength(array) != length) {
      array = Array.newInstance(source.getClass().componentType(), length);
    }
    System.arraycopy(source, 0, array, 0, length);
  }
}
