package dev.furrow.spi;

import dev.furrow.Bundle;
import dev.furrow.Prefab;
import java.util.List;

/**
 * One entity to spawn. In each list, and from one list to the next, a later value of a type wins.
 *
 * @param prefabs it gets the components and children of all, and is spawned as the last
 * @param parts each as the arguments of one call to {@code set}
 * @param keyed the values of its types that have keys, each once
 */
public record Blueprint(List<Prefab> prefabs, List<Bundle[]> parts, List<StoredType.Value> keyed) {}
