package dev.furrow.snapshot;

import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares values of two files, depth first and with no recursion. Each item is paired with one of
 * the other file's, once. That ends cycles, and shows an object that only one file shares. Do not
 * use it again after a mismatch.
 */
final class ValueDiff {
  record Mismatch(String field, String left, String right) {
    Difference in(Difference.Part part, Entity entity, String component) {
      return new Difference(part, entity, component, field, left, right);
    }

    Mismatch under(String outer) {
      return new Mismatch(Wording.join(outer, field), left, right);
    }
  }

  private static final int MAX_STEPS = 16;

  /** The characters of two long texts that are shown before the first that differs. */
  private static final int LEAD = ValueText.MAX_TEXT / 3;

  /** Two items whose values are being compared. */
  private static final class Pair {
    final Item left;
    final Item right;

    /** What to report if their values are equal: one of them already has another partner. */
    @Nullable Mismatch sharing;

    int position = -1;

    Pair(Item left, Item right) {
      this.left = left;
      this.right = right;
    }
  }

  private final ValueText lefts;
  private final ValueText rights;

  /** By left item, its partner, or -1. */
  private final int[] partners;

  private final BitSet takenRights = new BitSet();
  private final BitSet postponed = new BitSet();
  private final List<Pair> path = new ArrayList<>();
  private int conflicts;

  ValueDiff(List<Item> left, List<Item> right) {
    this.lefts = new ValueText(left);
    this.rights = new ValueText(right);
    this.partners = new int[left.size()];
    Arrays.fill(partners, -1);
  }

  /** Pairs two roots, so that a difference in them is not blamed on whatever refers to them. */
  void postpone(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Item.Ref(int one)
        && right instanceof Item.Ref(int other)
        && mayChange(lefts.items().get(one))
        && pair(one, other)) {
      postponed.set(one);
    }
  }

  /** Compares two roots, which may have been postponed. */
  @Nullable Mismatch betweenRoots(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Item.Ref(int one) && postponed.get(one)) {
      postponed.clear(one);
      takenRights.clear(partners[one]);
      partners[one] = -1;
    }
    return between(left, right);
  }

  @Nullable Mismatch between(@Nullable Object left, @Nullable Object right) {
    Mismatch found = enter(left, right);
    while (found == null && !path.isEmpty()) {
      Pair top = path.getLast();
      if (++top.position < Math.max(top.left.values().size(), top.right.values().size())) {
        found = enter(at(top.left, top.position), at(top.right, top.position));
      } else if (top.sharing != null) {
        found = sharing();
      } else {
        path.removeLast();
      }
    }
    return found;
  }

  private @Nullable Mismatch enter(@Nullable Object left, @Nullable Object right) {
    Mismatch sharing = null;
    if (left instanceof Item.Ref(int one) && right instanceof Item.Ref(int other)) {
      if (partners[one] == other) {
        return null;
      } else if (!pair(one, other)) {
        sharing = new Mismatch("", met(partners[one] >= 0), met(takenRights.get(other)));
      } else if (areEqualArrays(lefts.items().get(one), rights.items().get(other))) {
        return null;
      }
    }
    Object one = lefts.open(left);
    Object other = rights.open(right);
    if (!(one instanceof Item first && other instanceof Item second && areAlike(first, second))) {
      return Objects.deepEquals(one, other) ? null : mismatch(one, other);
    }
    Pair pair = byName(first, second);
    pair.sharing = sharing;
    path.add(pair);
    // Two cycles of different lengths would go round and round.
    return sharing != null && ++conflicts > ItemWriter.MAX_DEPTH ? sharing() : null;
  }

  private boolean pair(int left, int right) {
    if (partners[left] >= 0 || takenRights.get(right)) {
      return false;
    }
    partners[left] = right;
    takenRights.set(right);
    return true;
  }

  private static String met(boolean isShared) {
    return isShared ? "an object that is also held elsewhere" : "a separate object";
  }

  private static boolean mayChange(Item item) {
    return switch (item.def().kind()) {
      case OBJECT, ARRAY, CONTAINER, CODED -> true;
      default -> false;
    };
  }

  private static boolean areEqualArrays(Item left, Item right) {
    Object array = left.values().size() == 1 ? left.values().getFirst() : null;
    return array != null
        && right.values().size() == 1
        && array.getClass().isArray()
        && left.def().equals(right.def())
        && Objects.deepEquals(array, right.values().getFirst());
  }

  /** Returns whether any difference is in their values. */
  private static boolean areAlike(Item left, Item right) {
    return left.def().kind() == right.def().kind()
        && left.def().type().equals(right.def().type())
        && (left.def().kind() != Item.Kind.ENUM || left.values().equals(right.values()));
  }

  private static @Nullable Object at(Item item, int position) {
    return position < item.values().size() ? item.values().get(position) : ValueText.MISSING;
  }

  private static Pair byName(Item left, Item right) {
    if (left.def().names().equals(right.def().names())) {
      return new Pair(left, right);
    }
    Set<String> names = new LinkedHashSet<>(left.def().names());
    names.addAll(right.def().names());
    Item.Def both = new Item.Def(left.def().kind(), left.def().type(), List.copyOf(names));
    return new Pair(arranged(left, both), arranged(right, both));
  }

  private static Item arranged(Item item, Item.Def def) {
    Map<String, Integer> positions = new HashMap<>();
    List<String> own = item.def().names();
    IntStream.range(0, own.size()).forEach(i -> positions.put(own.get(i), i));
    return ValueText.list(
        def,
        def.names().size(),
        i -> at(item, positions.getOrDefault(def.names().get(i), Integer.MAX_VALUE)));
  }

  /** Blames the outermost object that can change, since all in it is shared as it is. */
  private Mismatch sharing() {
    int depth = 0;
    while (depth < path.size() - 1
        && (path.get(depth).sharing == null || !mayChange(path.get(depth).left))) {
      depth++;
    }
    return Objects.requireNonNull(path.get(depth).sharing).under(field(depth));
  }

  private Mismatch mismatch(@Nullable Object left, @Nullable Object right) {
    if (left instanceof String one && right instanceof String other) {
      int from = Arrays.mismatch(one.toCharArray(), other.toCharArray()) - LEAD;
      if (from > LEAD) {
        return mismatch("..." + one.substring(from), "..." + other.substring(from));
      }
    }
    String field = field(path.size());
    return lefts.of(left).equals(rights.of(right))
        ? new Mismatch(field, lefts.withType(left), rights.withType(right))
        : new Mismatch(field, lefts.of(left), rights.of(right));
  }

  /** Returns the way through the first pairs, with the middle of a long one left out. */
  private String field(int depth) {
    if (depth <= MAX_STEPS) {
      return steps(0, depth);
    }
    return "%s.<%d more>.%s"
        .formatted(steps(0, MAX_STEPS / 2), depth - MAX_STEPS, steps(depth - MAX_STEPS / 2, depth));
  }

  private String steps(int from, int to) {
    return path.subList(from, to).stream().map(this::step).reduce("", Wording::join);
  }

  private String step(Pair pair) {
    Item.Def def = pair.left.def();
    int position = pair.position;
    if (def.kind() == Item.Kind.CODED) {
      return "";
    } else if (def.kind() == Item.Kind.LAMBDA) {
      int captured = position - Specials.CODE_VALUES;
      return captured < 0 ? "code" : "captured[" + captured + "]";
    } else if (position < def.names().size()) {
      return def.names().get(position);
    } else if (!def.isMap()) {
      return "[" + position + "]";
    }
    return position % 2 == 0
        ? "keys[" + position / 2 + "]"
        : "[" + lefts.of(at(pair.left, position - 1)) + "]";
  }
}
