/** Reads and checks scene files, without touching a world. It is not exported. */
@NullMarked
package dev.furrow.app.scene;

import org.jspecify.annotations.NullMarked;
