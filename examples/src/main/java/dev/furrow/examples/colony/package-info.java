/** An ant colony. Start reading at {@link dev.furrow.examples.colony.Colony}. */
@NullMarked
package dev.furrow.examples.colony;

import org.jspecify.annotations.NullMarked;
