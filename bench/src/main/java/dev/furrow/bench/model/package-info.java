/**
 * What every side of a benchmark must do, in no library's terms. Each call on a side covers all of
 * its entities, so the loops are the library's own and none pays for an interface call an entity.
 */
@NullMarked
package dev.furrow.bench.model;

import org.jspecify.annotations.NullMarked;
