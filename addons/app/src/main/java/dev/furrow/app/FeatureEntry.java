package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.app.internal.Members;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A feature that an app or another feature asks for.
 *
 * @param maker null to call its constructor
 */
record FeatureEntry(Class<? extends Feature> type, @Nullable Callable<? extends Feature> maker) {
  FeatureEntry {
    requireNonNull(type, WorldPlan.NO_FEATURE);
  }

  Feature make() throws Exception {
    return maker != null
        ? maker.call()
        : Members.instantiate(type, "Pass a function that makes one, beside its class.");
  }

  IllegalArgumentException givenTwice() {
    return new IllegalArgumentException(
        "%s is added twice, and a world has one feature of each class. Add it once; others may nest it by its class alone."
            .formatted(type.getSimpleName()));
  }
}
