package dev.furrow.inspector;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Listens on the loopback address, and gives each request a thread and a deadline. */
final class Server {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  /** Bounds the memory that answers take while their clients stall. */
  private static final int MOST_AT_ONCE = 64;

  /** Even if text from a world got into the page as markup, it could neither run nor load. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Routes routes;
  private final HttpServer http;
  private final Guard guard;
  private final Semaphore room = new Semaphore(MOST_AT_ONCE);
  private final Set<Thread> workers = ConcurrentHashMap.newKeySet();

  Server(Routes routes) {
    this.routes = routes;
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Guard.ADDRESS), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException("The inspector cannot listen on " + Guard.ADDRESS + ".", e);
    }
    guard = new Guard(http.getAddress().getPort());
    http.createContext("/", this::handle);
    http.setExecutor(exchange -> Thread.startVirtualThread(() -> runToDeadline(exchange)));
    // The server's thread is a daemon only if the one that starts it is.
    CompletableFuture.runAsync(http::start, Thread::startVirtualThread).join();
  }

  URI url() {
    return guard.url();
  }

  void stop() {
    http.stop(0);
    workers.forEach(Thread::interrupt);
  }

  /** The exchange reads the request too, and an interrupt closes its connection. */
  private void runToDeadline(Runnable exchange) {
    Thread worker = Thread.startVirtualThread(exchange);
    workers.add(worker);
    try {
      var _ = worker.join(DEADLINE);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      worker.interrupt();
      workers.remove(worker);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        serve(exchange, guard.admit(exchange));
      } catch (Refusal refusal) {
        send(exchange, Reply.text(refusal.status, String.valueOf(refusal.getMessage())));
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      } catch (RuntimeException e) {
        send(exchange, Reply.text(500, "The world could not be read: " + e));
      }
    }
  }

  private void serve(HttpExchange exchange, String path) throws IOException, InterruptedException {
    String method = Routes.methodOf(path);
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Refusal(405, "This address takes only " + method + ".");
    } else if (!room.tryAcquire()) {
      throw new Refusal(429, MOST_AT_ONCE + " requests are under way. Wait for their answers.");
    }
    try {
      send(exchange, routes.answer(path, new Parameters(exchange.getRequestURI().getRawQuery())));
    } finally {
      room.release();
    }
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", reply.type());
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    // On a connection that stays open, an answer's last packet waits 40 ms for an acknowledgement.
    headers.set("Connection", "close");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(reply.status(), -1);
      return;
    }
    exchange.sendResponseHeaders(
        reply.status(), reply.body().stream().mapToLong(ByteBuffer::remaining).sum());
    for (ByteBuffer part : reply.body()) {
      exchange
          .getResponseBody()
          .write(part.array(), part.arrayOffset() + part.position(), part.remaining());
    }
  }
}
