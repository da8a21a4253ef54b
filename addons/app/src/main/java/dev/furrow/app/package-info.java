/**
 * Applications. An {@link dev.furrow.app.App} starts its worlds in stages, and rolls back what does
 * not complete. Each world has one tree of {@link dev.furrow.app.Subsystem}s, and a {@link
 * dev.furrow.app.Feature} is one of those, so both have one lifecycle. Entities come in through
 * {@link dev.furrow.app.Authoring}, in batches that are made whole or not at all.
 */
@NullMarked
package dev.furrow.app;

import org.jspecify.annotations.NullMarked;
