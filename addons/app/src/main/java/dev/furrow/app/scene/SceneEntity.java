package dev.furrow.app.scene;

import dev.furrow.Bundle;
import dev.furrow.Prefab;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a scene, checked and ready to spawn.
 *
 * @param components the arguments of one {@code set}, over the preset, with the name if it has one
 * @param parent the index of an earlier entity of the scene, or -1
 * @param wires to connect in order, once every entity of the scene exists
 */
@SuppressWarnings("ArrayRecordComponent") // It is passed on as variable arguments, with no copy.
public record SceneEntity(
    int line,
    @Nullable String name,
    @Nullable Prefab preset,
    Bundle[] components,
    int parent,
    List<Wire> wires) {}
