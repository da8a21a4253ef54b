package dev.furrow.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.Bundle;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.Transient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes one entity, for an {@link Authoring} to create. Set it up on one thread, and then add
 * it: it cannot be changed while an authoring has it.
 */
@Transient
public final class Provider {
  static final String NO_COMPONENTS = "The components are null. Pass records, or nothing.";
  static final String NO_PREFAB = "The prefab is null. Make one with Prefab.of().";
  static final String NO_PROVIDER = "The provider is null. Make one with Provider.of().";

  static final Comparator<Provider> IN_BATCH_ORDER =
      (a, b) -> {
        int order =
            a.source.equals(b.source)
                ? Arrays.compare(a.path, b.path)
                : a.source.compareTo(b.source);
        return order != 0 ? order : Integer.compare(a.index, b.index);
      };

  private final String source;
  private final int[] path;
  private int index;

  List<Prefab> prefabs = List.of();
  List<Bundle[]> parts = List.of();
  List<Converter> converters = List.of();
  List<Provider> earlier = List.of();
  List<BiConsumer<Entity, Edit>> callbacks = List.of();
  @Nullable Provider parent;
  boolean persistent;

  /** Its scene's file, if it is of one, and the line there. */
  @Nullable String file;

  int line;

  /** Guarded by its owner. */
  final Intents.Standing standing = new Intents.Standing();

  volatile Entity entity = Entity.NONE;

  private Provider(String source, int[] path) {
    this.source = source;
    this.path = path;
  }

  /**
   * Returns a provider of an entity with no components. A batch is in order of source, then path,
   * then {@link #index}, and then as added.
   *
   * @param source what it comes from, such as a file or a feature
   * @param path its place in that source's tree: the position among siblings at each level
   */
  public static Provider of(String source, int... path) {
    return new Provider(
        requireNonNull(source, "The source is null. Pass some text."),
        requireNonNull(path, "The path is null. Pass numbers, or nothing.").clone());
  }

  /** Sets its place among those of one source and path. Default: 0. */
  public Provider index(int index) {
    checkFree();
    this.index = index;
    return this;
  }

  /** Does the same as {@link Description#from}, before any converter. */
  public Provider from(Prefab prefab) {
    prefabs = plus(prefabs, requireNonNull(prefab, NO_PREFAB));
    return this;
  }

  /** Does the same as {@link Description#set}, before any converter. */
  public Provider set(Bundle... components) {
    parts = plus(parts, requireNonNull(components, NO_COMPONENTS).clone());
    return this;
  }

  /** Adds a converter, after those that it has. */
  public Provider convert(Converter converter) {
    converters =
        plus(converters, requireNonNull(converter, "The converter is null. Pass a function."));
    return this;
  }

  /**
   * Waits for another provider's entity, so that converters can read its handle. If both are in one
   * batch, this is in a later wave.
   */
  public Provider after(Provider other) {
    earlier = plus(earlier, requireNonNull(other, NO_PROVIDER));
    return this;
  }

  /**
   * Makes the entity a child of another provider's, which it waits for unless they share a batch.
   */
  public Provider parent(Provider parent) {
    checkFree();
    this.parent = requireNonNull(parent, NO_PROVIDER);
    return this;
  }

  /** Adds a call for when the whole batch exists and is linked. */
  public Provider onCreated(BiConsumer<Entity, Edit> callback) {
    callbacks = plus(callbacks, requireNonNull(callback, WorldPlan.NO_FUNCTION));
    return this;
  }

  /** Keeps the intent when the app stops, so that each start creates it, until it is removed. */
  public Provider persistent() {
    checkFree();
    persistent = true;
    return this;
  }

  /** Returns its entity while that is alive, and else {@link Entity#NONE}. Any thread may ask. */
  public Entity entity() {
    return entity;
  }

  /** Returns what finds it again in another run: its name in a scene, else its place. Never 0. */
  long key() {
    String name =
        parts.stream()
            .flatMap(Stream::of)
            .filter(part -> file != null && part instanceof Name)
            .map(part -> ((Name) part).text())
            .findFirst()
            .orElse("#" + index);
    String place = source + Arrays.toString(path) + name;
    return UUID.nameUUIDFromBytes(place.getBytes(UTF_8)).getLeastSignificantBits();
  }

  /** Returns the source, the path and any index, such as {@code forest/0/2#1}. */
  @Override
  public String toString() {
    if (file != null) {
      return file + ":" + line;
    }
    return IntStream.of(path)
        .mapToObj(step -> "/" + step)
        .collect(joining("", source, index == 0 ? "" : "#" + index));
  }

  private <T> List<T> plus(List<T> list, T last) {
    checkFree();
    if (list.isEmpty()) {
      return Collections.singletonList(last);
    }
    List<T> longer = list.size() == 1 ? new ArrayList<>(list) : list;
    longer.add(last);
    return longer;
  }

  private void checkFree() {
    if (standing.owner != null) {
      throw new IllegalStateException(
          "Provider " + this + " has been added, so it cannot change. Set it up first.");
    }
  }
}
