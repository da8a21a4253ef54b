package dev.furrow.app;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Prefab;
import dev.furrow.spi.Blueprint;
import dev.furrow.spi.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates some providers' entities: all of them, or none. The caller must be a sequential system.
 */
final class Batch {
  private final Realm realm;
  private final Host host;
  private final Edit edit;
  private final Ledger ledger;
  private final Waves waves;

  /** The providers' entities, in the order spawned. */
  private final List<Authored> made = new ArrayList<>();

  /** Those of their presets' descendants, by root. */
  private final Map<Authored, List<Authored>> descendants = new HashMap<>();

  /** The one to blame for a failure. */
  private @Nullable Provider current;

  Batch(Realm realm, Waves waves) {
    this.realm = realm;
    this.host = realm.host();
    this.edit = host.edit();
    this.ledger = realm.author().ledger;
    this.waves = waves;
  }

  /** Returns the first entity, or throws an {@link AuthoringException} once all is rolled back. */
  Entity create() {
    ledger.open();
    try {
      host.spawnAllOrNone(this::build);
      return made.getFirst().entity;
    } catch (Throwable cause) {
      AuthoringException failure =
          new AuthoringException(
              current,
              waves.all(),
              cause instanceof Checked ? requireNonNull(cause.getCause()) : cause);
      Failures failures = new Failures();
      // Those that were spawned were released as they were destroyed.
      Set<@Nullable Provider> spawned = new HashSet<>();
      made.stream()
          .filter(authored -> !authored.entity.equals(Entity.NONE))
          .forEach(authored -> spawned.add(authored.provider));
      waves.all().stream()
          .filter(provider -> !spawned.contains(provider))
          .forEach(realm.authoring.intents::release);
      made.reversed().forEach(authored -> authored.release(edit, failures));
      if (cause instanceof Checked) {
        Stream.of(cause.getSuppressed()).forEach(failures::add);
      }
      failures.moveTo(failure);
      throw failure;
    }
  }

  private void build() {
    refuseCycle();
    waves.waves().forEach(this::spawn);
    List<Authored> inOrder = inBatchOrder();
    eachLiving(inOrder, this::link);
    if (realm.entries.any()) {
      eachLiving(inOrder, this::offer);
    } else {
      made.forEach(authored -> authored.offered = true);
      descendants.values().forEach(list -> list.forEach(authored -> authored.offered = true));
    }
    eachLiving(inOrder, this::callBack);
  }

  private void refuseCycle() {
    List<Provider> cycle = waves.cycle();
    if (!cycle.isEmpty()) {
      current = cycle.getFirst();
      throw new IllegalArgumentException(
          "Providers wait for each other: %s after %s. Remove one after(), and use the handle in link()."
              .formatted(
                  cycle.stream().limit(10).map(Provider::toString).collect(joining(" after ")),
                  cycle.size() > 10 ? "..." : current));
    }
  }

  private void spawn(List<Provider> wave) {
    int first = made.size();
    List<Authored> parents = new ArrayList<>();
    var _ =
        host.spawn(
            wave.size(),
            i -> describe(wave.get(i), parents),
            entities -> {
              current = null;
              for (int i = 0; i < entities.size(); i++) {
                ledger.add(made.get(first + i), entities.get(i));
              }
              parents.forEach(this::noteDescendants);
            });
  }

  private Blueprint describe(Provider provider, List<Authored> parents) {
    current = provider;
    Authored authored = new Authored(provider);
    made.add(authored);
    Blueprint blueprint =
        provider.converters.isEmpty()
            ? new Blueprint(provider.prefabs, provider.parts, List.of())
            : convert(provider, authored);
    for (Prefab preset : blueprint.prefabs()) {
      if (!INTERNALS.definitionOf(preset).children().isEmpty()) {
        parents.add(authored);
        break;
      }
    }
    return blueprint;
  }

  private Blueprint convert(Provider provider, Authored authored) {
    Description description = new Description(realm.world(), provider.prefabs, provider.parts);
    for (Converter converter : provider.converters) {
      if (converter.isEnabled()) {
        call(() -> converter.apply(description));
        authored.applied(converter);
      }
    }
    return description.close();
  }

  private void noteDescendants(Authored root) {
    List<Authored> family = new ArrayList<>(List.of(root));
    for (int i = 0; i < family.size(); i++) {
      for (Entity child : edit.children(family.get(i).entity)) {
        Authored authored = new Authored(null);
        ledger.add(authored, child);
        family.add(authored);
      }
    }
    descendants.put(root, family.subList(1, family.size()));
  }

  private List<Authored> inBatchOrder() {
    if (waves.waves().size() == 1) {
      return made;
    }
    Map<@Nullable Provider, Authored> byProvider = new HashMap<>();
    made.forEach(authored -> byProvider.put(authored.provider, authored));
    List<Authored> inOrder = new ArrayList<>();
    waves.all().forEach(provider -> inOrder.add(requireNonNull(byProvider.get(provider))));
    return inOrder;
  }

  /** An observer or a callback may destroy any of them. */
  private void eachLiving(List<Authored> all, BiConsumer<Authored, Provider> step) {
    for (Authored authored : all) {
      if (ledger.has(authored)) {
        current = requireNonNull(authored.provider);
        step.accept(authored, current);
      }
    }
  }

  private void link(Authored authored, Provider provider) {
    if (provider.parent != null) {
      if (provider.parent.entity.equals(Entity.NONE)) {
        throw new IllegalStateException(
            "The entity of its parent " + provider.parent + " has been destroyed.");
      }
      edit.setParent(authored.entity, provider.parent.entity);
    }
    for (int i = 0; i < authored.converters.size(); i++) {
      Converter converter = authored.converters.get(i);
      call(() -> converter.link(authored.entity, edit));
    }
  }

  private void offer(Authored authored, Provider provider) {
    realm.entries.offer(authored);
    descendants.getOrDefault(authored, List.of()).forEach(realm.entries::offer);
  }

  private void callBack(Authored authored, Provider provider) {
    for (int i = 0; i < provider.callbacks.size() && ledger.has(authored); i++) {
      provider.callbacks.get(i).accept(authored.entity, edit);
    }
  }

  private static void call(Failures.Step step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new Checked(e);
    }
  }

  /** Carries a converter's checked exception through the engine. */
  private static final class Checked extends RuntimeException {
    private static final long serialVersionUID = 1;

    Checked(Exception cause) {
      super(cause);
    }
  }
}
