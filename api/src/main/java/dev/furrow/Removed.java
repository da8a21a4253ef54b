package dev.furrow;

/**
 * The entities that lost a component since this system last ran, once for each time, in order.
 * Those that were destroyed are among them.
 *
 * @param <T> the component type
 */
public interface Removed<T extends Component> extends EventReader<Entity> {}
