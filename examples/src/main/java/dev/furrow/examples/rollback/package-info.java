/**
 * Rollback netcode: two peers play one game over a slow wire. {@link
 * dev.furrow.examples.rollback.Peer} has the part to copy.
 */
@NullMarked
package dev.furrow.examples.rollback;

import org.jspecify.annotations.NullMarked;
