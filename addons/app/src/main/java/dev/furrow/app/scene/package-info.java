/**
 * Reads and checks scene files, without touching a world. It is not exported.
 *
 * <p>A file is read in one pass. Binders make each value straight from its tokens, and an entity is
 * finished at its closing brace. Only what may depend on the rest of the file is kept as a draft.
 */
@NullMarked
package dev.furrow.app.scene;

import org.jspecify.annotations.NullMarked;
