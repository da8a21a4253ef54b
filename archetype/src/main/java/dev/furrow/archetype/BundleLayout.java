package dev.furrow.archetype;

import dev.furrow.Bundle;
import dev.furrow.Component;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The components in a bundle. A component is a bundle of itself alone.
 *
 * @param components in the order declared, nested bundles depth first
 * @param fields the fields of those components, one after another
 */
public record BundleLayout(Class<?> type, List<Layout> components, List<Field> fields) {
  /** Keeps the code generated for a bundle, or for a system, within the JVM's limit on methods. */
  public static final int MAX_FIELDS = 1024;

  /** The most fields that one generated method stores. Finding a block is as long as four. */
  private static final int MOST_PACKED = 768;

  private static final ClassValue<BundleLayout> CACHE =
      new ClassValue<>() {
        @Override
        protected BundleLayout computeValue(Class<?> type) {
          return describe(type);
        }
      };

  /** Returns a bundle's layout, or throws with the reason that it cannot be stored. */
  public static BundleLayout of(Class<?> type) {
    return CACHE.get(type);
  }

  public static boolean isBundle(Class<?> type) {
    return Component.class.isAssignableFrom(type)
        ? Layout.isConcrete(type)
        : type.isRecord() && Bundle.class.isAssignableFrom(type);
  }

  /**
   * Returns whether a value's every field fits in a word, so that no object need be kept. A very
   * large bundle goes component by component instead.
   */
  public boolean isPackable() {
    for (Layout component : components) {
      if (component.references() > 0 || !component.kind().isValue()) {
        return false;
      }
    }
    return fields.size() + 4 * components.size() <= MOST_PACKED;
  }

  /** Passes on a bundle's components, in the order declared, and refuses a null. */
  public static void split(Bundle bundle, Consumer<Component> action) {
    if (bundle instanceof Component component) {
      action.accept(component);
      return;
    }
    for (RecordType.Member member : RecordType.of(bundle.getClass()).members()) {
      if (!(RecordType.valueOf(member, bundle) instanceof Bundle part)) {
        throw Layout.missing(bundle.getClass().getSimpleName() + "." + member.name());
      }
      split(part, action);
    }
  }

  private static BundleLayout describe(Class<?> type) {
    if (!isBundle(type)) {
      throw new IllegalArgumentException(
          type.getTypeName()
              + " is not a component or a bundle. Use a record that implements Component or"
              + " Bundle.");
    }
    List<Layout> components = new ArrayList<>();
    collect(type, type, type.getSimpleName(), new HashSet<>(), components);
    List<Field> fields = new ArrayList<>();
    for (Layout component : components) {
      fields.addAll(component.fields());
    }
    if (fields.size() > MAX_FIELDS) {
      throw new IllegalArgumentException(
          "%s has %d fields in all, past the limit of %d. Split the bundle."
              .formatted(type.getSimpleName(), fields.size(), MAX_FIELDS));
    }
    return new BundleLayout(type, List.copyOf(components), List.copyOf(fields));
  }

  private static void collect(
      Class<?> root, Class<?> type, String path, Set<Class<?>> seen, List<Layout> components) {
    if (!isBundle(type)) {
      throw new IllegalArgumentException(
          ("The bundle field %s has the type %s, which is not a component or a bundle. Wrap it in a"
                  + " record that implements Component.")
              .formatted(path, type.getSimpleName()));
    }
    Layout component = Component.class.isAssignableFrom(type) ? Layout.ofInstance(type) : null;
    if (component != null && !component.kind().isValue() && !seen.isEmpty()) {
      throw new IllegalArgumentException(
          "The bundle field %s is a %s, which has no one value. Give it apart from the bundle."
              .formatted(path, component.kind() == Layout.Kind.LIST ? "multi-component" : "link"));
    }
    if (!seen.add(component != null ? component.type() : type)) {
      throw new IllegalArgumentException(
          "The bundle field %s is a second %s, and an entity has one of each type. Remove it."
              .formatted(path, type.getSimpleName()));
    }
    if (component != null) {
      components.add(component);
      return;
    }
    if (path.chars().filter(c -> c == '.').count() == Layout.MAX_DEPTH) {
      throw Layout.tooDeep(root);
    }
    for (RecordType.Member member : RecordType.of(type).members()) {
      collect(root, member.type(), path + "." + member.name(), seen, components);
    }
  }
}
