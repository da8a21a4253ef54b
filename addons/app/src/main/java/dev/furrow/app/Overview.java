package dev.furrow.app;

import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import dev.furrow.spi.view.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** What people are shown of one world of an app. */
final class Overview {
  /** A fact is built and shown by recursion, and a tree may be of any depth. */
  private static final int MOST_LEVELS = 32;

  private static final int MOST_SUBSYSTEMS = 2_000;

  private int left = MOST_SUBSYSTEMS;

  private Overview() {}

  static List<Fact> of(Realm realm, Facts facts) {
    List<Fact> features =
        List.copyOf(realm.features).stream()
            .map(feature -> new Fact(nameOf(feature), "", facts.of("", feature).parts()))
            .toList();
    return List.of(
        new Fact("Features", "", features),
        new Fact("Subsystems", "", new Overview().below(realm.root.node, MOST_LEVELS)));
  }

  /** The program may be changing the tree meanwhile, so this goes through copies. */
  private List<Fact> below(Node parent, int levels) {
    List<Node> children = new ArrayList<>(parent.children);
    children.removeIf(Objects::isNull);
    List<Fact> listed = new ArrayList<>();
    for (Node child : children) {
      if (levels > 0 && left-- > 0) {
        listed.add(new Fact(nameOf(child.owner), summary(child), below(child, levels - 1)));
      }
    }
    return Facts.withRest(listed, children.size());
  }

  private static String summary(Node node) {
    int systems = node.scheduled.size();
    return (node.owner instanceof Feature ? "feature, " : "")
        + node.state.name().toLowerCase(Locale.ROOT)
        + (systems == 0 ? "" : ", " + systems + (systems == 1 ? " system" : " systems"));
  }

  private static String nameOf(Subsystem subsystem) {
    return Labels.printable(String.valueOf(subsystem.name()));
  }
}
