package dev.furrow.app;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What an app's builder was told.
 *
 * @param resources the context and the configuration
 * @param contexts the classes of the first, which snapshots leave alone
 */
record AppPlan(
    List<WorldPlan> worlds,
    Map<Class<?>, Object> resources,
    List<Class<?>> contexts,
    Duration timeout,
    boolean sequential,
    boolean manual) {}
