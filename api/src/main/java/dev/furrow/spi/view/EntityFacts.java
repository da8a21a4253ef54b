package dev.furrow.spi.view;

import dev.furrow.ChildOf;
import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that people are told of one entity. */
public final class EntityFacts {
  private final WorldView view;
  private final Facts facts;
  private final WorldView.Row at;
  private final List<TypeView> types;
  private final List<Fact> sections = new ArrayList<>();

  private EntityFacts(WorldView view, WorldView.Row at) {
    this.view = view;
    this.facts = new Facts(view);
    this.at = at;
    this.types = at.table().types();
  }

  /** Returns a fact whose parts are sections, such as its components, or null if it is dead. */
  public static @Nullable Fact of(WorldView view, Entity entity) {
    WorldView.Row at = view.find(entity);
    return at == null ? null : new EntityFacts(view, at).gather(entity);
  }

  private Fact gather(Entity entity) {
    List<Fact> components = new ArrayList<>();
    List<Fact> tags = new ArrayList<>();
    List<Fact> logics = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      switch (types.get(i).role()) {
        case VALUE, LIST, UNSAVED -> components.add(component(i));
        case TAG -> tags.add(component(i));
        case LOGICS -> logics.addAll(logics(types.get(i)));
        case LINK, LOGIC, HIDDEN -> {}
      }
    }
    components.sort(Comparator.comparing(Fact::name));
    addSection("Components", components);
    addSection("Tags", tags);
    addSection("Logics", logics);
    addLinks(entity);
    String state = at.chunk().isDisabled(at.row()) ? " (disabled)" : "";
    String title = "Entity " + facts.mention("", entity).text() + state;
    return new Fact(title, "", entity.toString(), sections);
  }

  private Fact component(int position) {
    TypeView type = types.get(position);
    List<FieldView> fields = type.fields();
    String name =
        type.labels().getFirst() + (at.chunk().isDisabled(position, at.row()) ? " (disabled)" : "");
    if (type.role() == TypeView.Role.UNSAVED) {
      return new Fact(name, "transient", List.of());
    } else if (type.role() == TypeView.Role.LIST) {
      List<@Nullable Object> values = at.chunk().list(position, at.row());
      int listed = Math.min(values.size(), Facts.MOST_LISTED);
      return facts.of(name, Opened.elements(values.size(), values.subList(0, listed)));
    } else if (fields.size() == 1
        && (type.role() == TypeView.Role.TAG || fields.getFirst().path().isEmpty())) {
      Fact whole = facts.ofInstance(type.labels().getFirst(), value(position, 0));
      return new Fact(name, whole.text(), whole.parts());
    }
    return new Fact(
        name,
        "",
        IntStream.range(0, fields.size())
            .mapToObj(i -> facts.of(Labels.printable(fields.get(i).path()), value(position, i)))
            .toList());
  }

  private List<Fact> logics(TypeView list) {
    List<String> names = list.logics();
    List<Fact> inOrder = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      inOrder.add(new Fact(i + 1 + ". " + list.labels().get(i), "", fieldsOfLogic(names.get(i))));
    }
    return inOrder;
  }

  /** A function has none. */
  private List<Fact> fieldsOfLogic(String name) {
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i).role() == TypeView.Role.LOGIC && types.get(i).name().equals(name)) {
        return facts.of("", value(i, 0)).parts();
      }
    }
    return List.of();
  }

  private void addLinks(Entity entity) {
    List<Fact> outgoing = new ArrayList<>();
    List<Fact> incoming = new ArrayList<>();
    for (WorldView.Ties ties : view.links(entity, Facts.MOST_LISTED)) {
      boolean isFamily = ties.type().id().equals(ChildOf.class.getName());
      List<Fact> others = new ArrayList<>();
      for (int i = 0; i < ties.others().size(); i++) {
        Fact other =
            facts.mention(isFamily ? "" : ties.type().labels().getFirst(), ties.others().get(i));
        List<Fact> carried = facts.of("", ties.values().get(i)).parts();
        others.add(new Fact(other.name(), other.text(), other.entity(), carried));
      }
      List<Fact> listed = Facts.withRest(others, ties.count());
      if (isFamily) {
        addSection(ties.isIncoming() ? "Children" : "Parent", listed);
      } else {
        (ties.isIncoming() ? incoming : outgoing).addAll(listed);
      }
    }
    addSection("Links to", outgoing);
    addSection("Linked from", incoming);
  }

  private @Nullable Object value(int type, int field) {
    return types.get(type).fields().get(field).value(at.chunk(), type, field, at.row());
  }

  private void addSection(String name, List<Fact> parts) {
    if (!parts.isEmpty()) {
      sections.add(new Fact(name, "", parts));
    }
  }
}
