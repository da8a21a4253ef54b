package dev.furrow.inspector;

import dev.furrow.Entity;
import dev.furrow.spi.view.EntityFacts;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.WorldView;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says what each address answers. */
record Routes(Subject subject) {
  private static final Map<String, Pauses.Order> ORDERS =
      Map.of(
          "api/pause", Pauses.Order.PAUSE,
          "api/step", Pauses.Order.STEP,
          "api/resume", Pauses.Order.RESUME);

  /**
   * @param facts null if it is dead
   */
  record OneEntity(long tick, @Nullable Fact facts) {}

  static String methodOf(String path) {
    return ORDERS.containsKey(path) ? "POST" : "GET";
  }

  Reply answer(String path, Parameters query) throws IOException, InterruptedException {
    Pauses.Order order = ORDERS.get(path);
    if (order != null) {
      var _ = query.only();
      subject.control(order);
      return Reply.json(subject.status());
    }
    return switch (path) {
      case "api/status" -> plain(query, subject::status);
      case "api/timeline" -> plain(query, subject::timeline);
      case "api/entities" -> entities(query.only("q", "offset", "limit", "at"));
      case "api/entity" -> entity(query.only("handle", "at"));
      case "api/fields" -> overview(query.only("at"), Columns::numeric);
      case "api/picture" ->
          picture(query.only("x", "y", "colour", "q", "x0", "x1", "y0", "y1", "keep", "at"));
      case "api/schedule" -> overview(query.only(), WorldView::plan);
      case "api/memory" -> memory(query.only("at"));
      default -> Assets.find(path);
    };
  }

  private static Reply plain(Parameters query, Supplier<Object> answer) {
    var _ = query.only();
    return Reply.json(answer.get());
  }

  private Reply overview(Parameters query, Function<WorldView, Object> question)
      throws InterruptedException {
    return Reply.json(subject.read(Topic.OVERVIEW, query.at(), question));
  }

  private Reply memory(Parameters query) throws InterruptedException {
    long pastBytes = subject.pastBytes();
    return overview(query, view -> Memory.of(view, pastBytes));
  }

  private Reply entities(Parameters query) throws InterruptedException {
    Search search = query.search();
    long offset = query.whole("offset", 0, Integer.MAX_VALUE);
    int limit = (int) query.whole("limit", 50, 200);
    return Reply.json(
        subject.read(Topic.TABLE, query.at(), view -> EntityPage.of(view, search, offset, limit)));
  }

  private Reply entity(Parameters query) throws InterruptedException {
    Entity entity = query.entity("handle");
    return Reply.json(
        subject.read(
            Topic.ENTITY,
            query.at(),
            view -> new OneEntity(view.tick(), EntityFacts.of(view, entity))));
  }

  private Reply picture(Parameters query) throws InterruptedException {
    Scatter scatter = new Scatter(query);
    return scatter.reply(subject.read(Topic.PICTURE, query.at(), scatter::take));
  }
}
