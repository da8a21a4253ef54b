package dev.furrow.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.spi.view.Fact;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks an inspector what its page would. */
record Client(URI url) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Point(double x, double y, double colour, Entity entity) {}

  record Frame(JsonNode summary, List<Point> points) {}

  /** The inspector ends with the world. */
  static Client of(World world) {
    return new Client(Inspector.startQuietly(world).url());
  }

  static String field(Class<?> type, String path) {
    return type.getName() + "/" + path;
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
    }
  }

  HttpResponse<byte[]> send(String method, String path, Object... parameters) {
    String query =
        IntStream.range(0, parameters.length / 2)
            .mapToObj(i ->
                parameters[2 * i]
                    + "="
                    + URLEncoder.encode(parameters[2 * i + 1].toString(), UTF_8))
            .collect(joining("&", path.contains("?") ? "" : "?", ""));
    try {
      return HTTP.send(
          HttpRequest.newBuilder(URI.create(url + path + query))
              .method(method, HttpRequest.BodyPublishers.noBody())
              .build(),
          HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  JsonNode get(String name, Object... parameters) {
    return JsonMapper.shared().readTree(body(send("GET", "api/" + name, parameters)));
  }

  JsonNode post(String name) {
    return JsonMapper.shared().readTree(body(send("POST", "api/" + name)));
  }

  String state() {
    return get("status").get("state").asString();
  }

  long tick() {
    return get("entities", "limit", 0).get("tick").asLong();
  }

  List<String> handles(Object... parameters) {
    return get("entities", parameters)
        .get("rows")
        .valueStream()
        .map(row -> row.get("handle").asString())
        .toList();
  }

  /** Returns the same text as {@code describe()}, if the page is told the same facts. */
  String describe(Entity entity, Object... more) {
    Object[] parameters = Stream.concat(Stream.of("handle", entity), Stream.of(more)).toArray();
    return JsonMapper.shared()
        .treeToValue(get("entity", parameters).get("facts"), Fact.class)
        .toString();
  }

  Frame picture(Object... parameters) {
    ByteBuffer bytes =
        ByteBuffer.wrap(body(send("GET", "api/picture", parameters)))
            .order(ByteOrder.LITTLE_ENDIAN);
    int length = bytes.getInt(bytes.limit() - Integer.BYTES);
    int end = bytes.limit() - Integer.BYTES - length;
    List<Point> points = new ArrayList<>();
    while (bytes.position() < end) {
      points.add(
          new Point(
              bytes.getDouble(),
              bytes.getDouble(),
              bytes.getDouble(),
              new Entity(bytes.getLong())));
    }
    return new Frame(JsonMapper.shared().readTree(bytes.array(), end, length), points);
  }

  private static byte[] body(HttpResponse<byte[]> response) {
    assertThat(response.statusCode()).as(() -> new String(response.body(), UTF_8)).isEqualTo(200);
    return response.body();
  }
}
