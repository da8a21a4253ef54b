package dev.furrow.app;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a batch was rolled back. None of its entities is left, and its intents are dropped. */
public final class AuthoringException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Provider provider;
  private final transient List<Provider> batch;

  AuthoringException(@Nullable Provider provider, List<Provider> batch, Throwable cause) {
    super(
        "%s failed, so a batch of %d was rolled back: %s"
            .formatted(
                provider == null ? "Spawning" : "Provider " + provider,
                batch.size(),
                Failures.describe(cause)),
        cause);
    this.provider = provider;
    this.batch = batch.stream().filter(each -> each.file == null).toList();
  }

  /** Returns the provider that failed, unless it was an observer or a prefab's child. */
  public Optional<Provider> provider() {
    return Optional.ofNullable(provider);
  }

  /**
   * Returns the batch in order, to be added again. It leaves out scenes, which must be loaded
   * again.
   */
  public List<Provider> batch() {
    return batch;
  }
}
