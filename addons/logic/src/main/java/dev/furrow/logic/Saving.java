package dev.furrow.logic;

import dev.furrow.Codec;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Names;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How logics join snapshots. A logic's fields are kept as any object's are. The records here are
 * the forms of the rest, and files have their names and fields. They refuse whatever would make a
 * restore fail half-way.
 */
final class Saving {
  /**
   * @param ownerEntity none if the subscription lasts as long as the logic, wherever that is
   */
  record Subscribed(
      Class<?> type,
      Subscriber<?> subscriber,
      @Nullable Logic owner,
      Entity ownerEntity,
      long number)
      implements Names.Dispensable {
    Subscribed {
      require(type != null && subscriber != null && ownerEntity != null, "a subscription");
    }
  }

  record Attached(List<Subscribed> subscriptions, List<Object> injected) {
    Attached {
      subscriptions = List.copyOf(subscriptions);
      // One that is transient comes back as null.
      injected = injected.stream().filter(Objects::nonNull).toList();
    }
  }

  /**
   * @param tag what a {@link TagChanged} is about, so that it goes if that is dropped
   * @param walksAgo from the first walk that may poll it to the last that has run
   */
  record Letter(Entity to, Record event, @Nullable Enum<?> tag, long tick, long walksAgo)
      implements Names.Dispensable {
    Letter {
      require(
          to != null && event != null && walksAgo >= -MOST_WALKS && walksAgo <= MOST_WALKS,
          "a letter");
    }
  }

  record Missed(Entity by, Record event, @Nullable Enum<?> tag, long firstSubscription)
      implements Names.Dispensable {
    Missed {
      require(by != null && event != null, "a missed event");
    }
  }

  /**
   * The resource that one field of a class's logics was last given, or null if none has started. A
   * field whose resource has been replaced since has no such record.
   */
  record Given(String field, @Nullable Object value) implements Names.Dispensable {}

  record LastWalk(String group, long walksAgo) {
    LastWalk {
      require(group != null, "a walk");
    }
  }

  /** What is not with any one entity. */
  record Shared(
      List<Subscribed> subscriptions,
      long nextSubscription,
      List<Letter> letters,
      List<LastWalk> walks,
      List<Entity> waiting,
      List<Missed> missed,
      List<Given> given) {
    Shared() {
      this(List.of(), 0, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    Shared {
      given = List.copyOf(given);
      subscriptions = List.copyOf(subscriptions);
      letters = List.copyOf(letters);
      walks = List.copyOf(walks);
      waiting = List.copyOf(waiting);
      missed = List.copyOf(missed);
    }
  }

  private static final long MOST_WALKS = 1L << 48;

  private Saving() {}

  static void registerCodecs(Wiring wiring) {
    World world = wiring.host.world();
    world.register(
        Codec.ofValue(
            Actor.class, Entity.class, Actor::entity, entity -> new Actor(wiring, entity.bits())));
    world.register(Codec.ofValue(Logics.class, Boolean.class, _ -> true, _ -> wiring.logics));
    wiring.host.register(
        Coding.ofTaped(
            Wiring.class, Shared.class, new Tapings.OfWiring(), () -> wiring, Saving::restore));
    wiring.host.register(
        Coding.ofTaped(
            Attachments.class,
            Attached.class,
            new Tapings.OfAttachments(),
            Attachments::new,
            (attached, saved) -> {
              restore(wiring, attached.subscribers, saved.subscriptions);
              attached.injected = saved.injected;
            }));
  }

  static List<Class<?>> types(Wiring wiring) {
    List<Class<?>> types =
        new ArrayList<>(
            List.of(
                ClassType.Held.class,
                LogicList.Mark.class,
                Attachments.Column.Held.class,
                Tags.Stack.class,
                TagChanged.class));
    wiring.registry.classes().forEach(type -> types.add(type.shape.type));
    wiring.tags.met().forEach(tag -> types.add(tag.getDeclaringClass()));
    return types;
  }

  static @Nullable StoredType resolve(Wiring wiring, Class<?> record, String name, Names names) {
    if (record == Tags.Stack.class) {
      int dot = name.lastIndexOf('.');
      return wiring.tags.typeOf(names.constant(name.substring(0, dot), name.substring(dot + 1)));
    } else if (record == ClassType.Held.class) {
      return classNamed(wiring, name, names).column;
    } else if (record != LogicList.Mark.class) {
      return record == Attachments.Column.Held.class ? wiring.attachments.type() : null;
    }
    List<String> members = List.of(name.split(";", -1));
    List<String> kept = members.stream().filter(member -> !names.isDropped(member)).toList();
    LogicList list = wiring.registry.empty;
    // If all are dropped, asking for one says so.
    for (String member : kept.isEmpty() ? members : kept) {
      LogicType function = wiring.registry.function(member);
      if (function == null && member.contains(" ") && !kept.isEmpty()) {
        throw new IllegalArgumentException(
            "it has the logic "
                + member
                + ", which this world has not met. Give that to an entity before loading.");
      }
      LogicType type =
          function != null && !kept.isEmpty() ? function : classNamed(wiring, member, names);
      if (list.types.contains(type)) {
        throw new IllegalArgumentException(
            "two logics of one entity would become " + type.label + ". Drop one of them.");
      }
      list = list.plus(type);
    }
    return list.markType();
  }

  /** Only an object can say which group its class runs in. */
  private static ClassType classNamed(Wiring wiring, String name, Names names) {
    Class<? extends Logic> type = names.type(name).asSubclass(Logic.class);
    for (ClassType known : wiring.registry.classes()) {
      if (known.shape.type == type) {
        return known;
      }
    }
    return (ClassType) wiring.registry.typeOf((Logic) names.blank(type));
  }

  static void restore(Wiring wiring, Shared saved) {
    wiring.injector.restore(saved.given);
    restore(wiring, wiring.delivery.ofAll, saved.subscriptions);
    wiring.delivery.subscriptions = saved.nextSubscription;
    wiring.walk.skipPast(oldest(saved.letters) + 1);
    wiring.mail.restore(saved.letters);
    for (Pass pass : wiring.registry.passes()) {
      long ago =
          saved.walks.stream()
              .filter(walk -> walk.group.equals(pass.group.name()))
              .mapToLong(LastWalk::walksAgo)
              .findFirst()
              .orElse(0);
      pass.lastWalk = wiring.walk.number() - ago;
    }
    wiring.lifecycle.setWaiting(saved.waiting);
    wiring.delivery.backlog.restore(saved.missed);
  }

  /** Reads a count from a tape, and then that many forms. */
  static <T> List<T> list(Tape tape, Supplier<T> reader) {
    List<T> forms = new ArrayList<>();
    for (long left = tape.nextNumber(); left > 0; left--) {
      forms.add(reader.get());
    }
    return forms;
  }

  static @Nullable Enum<?> tagOf(Record event) {
    return event instanceof TagChanged change ? change.tag() : null;
  }

  static long oldest(List<Letter> letters) {
    return letters.stream().mapToLong(Letter::walksAgo).max().orElse(0);
  }

  static List<Subscribed> save(Subscribers subscribers) {
    return Arrays.stream(subscribers.all, 0, subscribers.size)
        .filter(each -> !each.hasEnded())
        .map(Saving::save)
        .toList();
  }

  static Subscribed save(Subscription each) {
    return new Subscribed(
        each.type,
        each.subscriber,
        each.owner == null ? null : each.owner.logic(),
        new Entity(each.owner == null ? 0 : each.owner.handle()),
        each.number);
  }

  private static void restore(Wiring wiring, Subscribers subscribers, List<Subscribed> saved) {
    subscribers.clear(saved.size());
    for (Subscribed each : saved) {
      Logic logic = each.owner;
      if (logic != null && each.ownerEntity.equals(Entity.NONE)) {
        wiring.lifecycle.tellOfDeath((ClassType) wiring.registry.typeOf(logic));
      }
      Calls.Owner owner = logic == null ? null : new Calls.Owner(logic, each.ownerEntity.bits());
      subscribers.append(
          new Subscription(
              each.type,
              each.subscriber,
              Identity.of(each.subscriber, wiring.host),
              owner,
              each.number,
              wiring.host));
    }
  }

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalArgumentException(what + " is incomplete");
    }
  }
}
