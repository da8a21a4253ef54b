package dev.furrow.inspector;

import static dev.furrow.inspector.Client.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.inspector.Village.Position;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  private static final String PLOT =
      "api/picture?x=%s&y=%s".formatted(field(Position.class, "x"), field(Position.class, "y"));

  private final World world = World.builder().threads(1).build();
  private final Client client = Client.of(world);
  private final URI url = client.url();
  private final String host = "Host: " + url.getAuthority() + "\r\n";

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eachHasATokenOfItsOwnOnTheLoopbackAddress() {
    assertThat(url.toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
    assertThat(Client.of(world).url().getPath()).isNotEqualTo(url.getPath());
  }

  @Test
  void servesItsPageAndTheChartLibraryUnderAStrictPolicy() {
    for (String file :
        List.of("", "main.js", "frame.css", "uplot/uPlot.esm.js", "uplot/uPlot.min.css")) {
      var answer = client.send("GET", file);

      assertThat(answer.statusCode()).as(file).isEqualTo(200);
      assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'");
    }
  }

  @Test
  void refusesARequestWithoutTheToken() throws IOException {
    String almost = url.getPath().replaceFirst("./$", "x/");
    for (String path : List.of("/", "/api/status", "/main.js", almost, almost + "api/status")) {
      assertThat(exchange("GET " + path, host)).contains(" 403 ", "The token is missing or wrong");
    }
  }

  @Test
  void refusesAForeignHostOrOrigin() throws IOException {
    String pause = "POST " + url.getPath() + "api/pause";
    for (String headers :
        List.of(
            "",
            "Host: other.example:" + url.getPort() + "\r\n",
            host + "Host: other.example\r\n")) {
      assertThat(exchange(pause, headers)).containsPattern("^HTTP/1.1 40[03] ");
    }
    for (String origin :
        List.of(
            "http://other.example", "null", "http://127.0.0.1", "https://" + url.getAuthority())) {
      assertThat(exchange(pause, host + "Origin: " + origin + "\r\n"))
          .contains(" 403 ", "The Origin is foreign");
    }
    assertThat(client.state()).isEqualTo("IDLE");

    String local = "localhost:" + url.getPort();
    assertThat(exchange(pause, "Host: " + local + "\r\nOrigin: http://" + local + "\r\n"))
        .contains(" 200 ", "PAUSED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GET    | api/entities?offset=-1       | 400 | 'offset' cannot be '-1'
          GET    | api/entities?limit=201       | 400 | from 0 to 200
          GET    | api/entities?limit=1&limit=2 | 400 | given twice
          GET    | api/entities?page=2          | 400 | no parameter 'page'
          GET    | api/entities?at=x            | 400 | 'at' cannot be 'x'
          GET    | api/entities?at=0            | 404 | keeps no past
          GET    | api/entities?q=%zz           | 400 | Bad Request
          GET    | api/entity                   | 400 | 'handle' is missing
          GET    | api/entity?handle=41         | 400 | such as 41v3
          GET    | api/entity?handle=4294967296v1 | 400 | such as 41v3
          GET    | api/picture?x=a&y=b          | 400 | not a field's id
          GET    | api/picture?x=dev.furrow.Name/text&y=a/b | 400 | not a number
          GET    | PLOT&x0=0                    | 400 | 'x1' is missing
          GET    | PLOT&x0=NaN&x1=1&y0=0&y1=1   | 400 | a finite number
          GET    | PLOT&x0=2&x1=1&y0=0&y1=1     | 400 | inside out
          GET    | api/pause                    | 405 | only POST
          DELETE | api/entity?handle=0v1        | 405 | only GET
          GET    | api/spawn                    | 404 | nothing at 'api/spawn'
          GET    | ../Inspector.class           | 404 | nothing at
          GET    | missing.js                   | 404 | nothing at
          """)
  void aBadRequestIsToldItsCause(String method, String path, int status, String cause)
      throws IOException {
    world.spawn(new Name("one"), new Position(0, 0));

    assertThat(exchange(method + " " + url.getPath() + path.replace("PLOT", PLOT), host))
        .startsWith("HTTP/1.1 " + status)
        .contains(cause);
  }

  @Test
  void stalledClientsHoldUpNeitherTicksNorOtherClients() throws IOException {
    Village.crowd(world, Scatter.MOST_POINTS);
    String picture = "GET " + url.getPath() + PLOT + " HTTP/1.1\r\n" + host + "\r\n";
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 100; i++) {
        // Most never finish asking, and some never read their megabyte.
        stalled.add(connect(i < 5 ? picture : "GET / HTTP/1.1\r\nHo"));
      }
      for (int tick = 1; tick <= 10; tick++) {
        world.tick();
        assertThat(client.get("status").get("tick").asLong()).isEqualTo(tick);
      }
      assertThat(
              client
                  .picture("x", field(Position.class, "x"), "y", field(Position.class, "y"))
                  .points())
          .hasSize(Scatter.MOST_POINTS);
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  private String exchange(String line, String headers) throws IOException {
    try (Socket socket = connect(line + " HTTP/1.1\r\n" + headers + "Connection: close\r\n\r\n")) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Socket connect(String text) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.connect(new InetSocketAddress(url.getHost(), url.getPort()));
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }
}
