package dev.furrow;

/**
 * Marks a type as data that an entity can have. An entity has at most one value of each type.
 *
 * <ul>
 *   <li>A <b>record</b> is stored as a column for each field, nested records included. Primitives,
 *       enums and {@link Entity} fields are off-heap; enums and nested records may not be null. Any
 *       other field is kept as a reference, and may be. A record with no fields is a tag, and takes
 *       no memory. Reading a record calls its canonical constructor on the stored values.
 *   <li>An <b>enum</b> is stored as its ordinal, so changing the constant moves nothing.
 *   <li>An object of any other <b>class</b> is kept as it is, until it is replaced or removed. Its
 *       type is its topmost superclass that is a component and is not abstract.
 * </ul>
 *
 * <p>A type's <b>default</b> is what its constructor with no parameters makes, or an enum's first
 * constant. {@link World#add} and {@link Requires} use it.
 */
public interface Component extends Bundle {}
