/** Queues of events, kept as packed fields so that sending and reading allocate nothing. */
@NullMarked
package dev.furrow.storage.events;

import org.jspecify.annotations.NullMarked;
