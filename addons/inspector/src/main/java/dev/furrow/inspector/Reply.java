package dev.furrow.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.spi.view.Labels;
import java.nio.ByteBuffer;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** What is sent back. Each buffer of the body has an array. */
record Reply(int status, String type, List<ByteBuffer> body) {
  static Reply of(String type, byte[] body) {
    return new Reply(200, type, List.of(ByteBuffer.wrap(body)));
  }

  static Reply json(Object value) {
    return of("application/json", JsonMapper.shared().writeValueAsBytes(value));
  }

  static Reply text(int status, String message) {
    byte[] line = (Labels.printable(message) + "\n").getBytes(UTF_8);
    return new Reply(status, "text/plain; charset=utf-8", List.of(ByteBuffer.wrap(line)));
  }
}
