package dev.furrow.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Makes the requests that the inspector's page does, as often as it does, and draws nothing. */
final class OpenPage implements AutoCloseable {
  private final URI url;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final List<CompletableFuture<Void>> feeds = new ArrayList<>();
  private final CountDownLatch closing = new CountDownLatch(1);

  OpenPage(URI url) {
    this.url = url;
  }

  void showTable() {
    showFrame();
    feed("entities?offset=0&limit=50", 500);
  }

  void showPicture(String particles) {
    String prefix = URLEncoder.encode(particles + "$", UTF_8);
    showFrame();
    feed("fields", 2000);
    feed("picture?x=%1$sPosition/x&y=%1$sPosition/y&colour=%1$sHeat/level".formatted(prefix), 50);
  }

  /** Throws if any request failed. */
  @Override
  public void close() {
    closing.countDown();
    threads.close();
    feeds.forEach(CompletableFuture::join);
  }

  private void showFrame() {
    feed("status", 250);
    feed("entity?handle=0v1", 250);
  }

  private void feed(String path, long everyMillis) {
    feeds.add(CompletableFuture.runAsync(() -> keepAsking(path, everyMillis), threads));
  }

  private void keepAsking(String path, long everyMillis) {
    try {
      long due;
      do {
        due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(everyMillis);
        try (InputStream answer = url.resolve("api/" + path).toURL().openStream()) {
          answer.transferTo(OutputStream.nullOutputStream());
        }
      } while (!closing.await(due - System.nanoTime(), TimeUnit.NANOSECONDS));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The inspector did not answer " + path, e);
    }
  }
}
