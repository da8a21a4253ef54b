package dev.furrow.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Keeps out other users of the machine, and pages of other sites in the same browser. */
final class Guard {
  static final String ADDRESS = "127.0.0.1";

  private static final int TOKEN_BYTES = 16;

  private final List<String> hosts;

  /** The token is the first step of each path, so the page's relative links all carry it. */
  private final String prefix;

  Guard(int port) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    this.hosts = List.of(ADDRESS + ":" + port, "localhost:" + port);
    this.prefix = "/" + HexFormat.of().formatHex(token) + "/";
  }

  URI url() {
    return URI.create("http://" + hosts.getFirst() + prefix);
  }

  /** Returns the path after the token, or throws. */
  String admit(HttpExchange exchange) {
    List<String> host = exchange.getRequestHeaders().getOrDefault("Host", List.of());
    if (host.size() != 1 || !hosts.contains(host.getFirst().toLowerCase(Locale.ROOT))) {
      throw new Refusal(403, "The Host is foreign. It must be " + String.join(" or ", hosts) + ".");
    }
    for (String origin : exchange.getRequestHeaders().getOrDefault("Origin", List.of())) {
      if (!origin.equalsIgnoreCase("http://" + host.getFirst())) {
        throw new Refusal(403, "The Origin is foreign. Only the inspector's own page may ask.");
      }
    }
    String path = exchange.getRequestURI().getRawPath();
    String start = path.substring(0, Math.min(path.length(), prefix.length()));
    if (!MessageDigest.isEqual(prefix.getBytes(UTF_8), start.getBytes(UTF_8))) {
      throw new Refusal(
          403,
          "The token is missing or wrong. Open the whole URL that the program printed, with its last slash.");
    }
    return path.substring(prefix.length());
  }
}
