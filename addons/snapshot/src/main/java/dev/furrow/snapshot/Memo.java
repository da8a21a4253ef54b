package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one object held: its own fields or contents, and not theirs. It can be used again. */
@SuppressWarnings(
    "FunctionalInterfaceClash") // It is a function so that listing a container allocates nothing.
final class Memo
    implements Consumer<@Nullable Object>, BiConsumer<@Nullable Object, @Nullable Object> {
  private static final Object[] NONE = {};
  private static final long[] NO_BITS = {};

  @Nullable Shape shape;
  @Nullable Object origin;

  /** Its references; for a record or an object, by member. */
  @Nullable Object[] references = NONE;

  int size;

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
