/**
 * The kernel compiler's back ends, and the choice between them. A {@link
 * dev.furrow.query.kernel.Kernel} holds every loop made for one function, and no world's ids or
 * addresses, so all worlds share it.
 */
@NullMarked
package dev.furrow.query.kernel;

import org.jspecify.annotations.NullMarked;
