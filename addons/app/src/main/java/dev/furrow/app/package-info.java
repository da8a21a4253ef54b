/** Applications. */
@NullMarked
package dev.furrow.app;

import org.jspecify.annotations.NullMarked;
