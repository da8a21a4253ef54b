/**
 * One world's entities and their values. {@link dev.furrow.storage.Storage} checks each call, and
 * {@link dev.furrow.storage.Rows} is the one path by which entities enter, change and leave tables.
 */
@NullMarked
package dev.furrow.storage;

import org.jspecify.annotations.NullMarked;
