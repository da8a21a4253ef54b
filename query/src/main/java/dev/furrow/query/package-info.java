/** Which entities a system visits, and what it does to a range of them. */
@NullMarked
package dev.furrow.query;

import org.jspecify.annotations.NullMarked;
