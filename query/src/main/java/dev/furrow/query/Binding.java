package dev.furrow.query;

import dev.furrow.storage.Store;
import org.jspecify.annotations.Nullable;

/**
 * What the bodies that visit entities are made from.
 *
 * @param optionals the types that may be absent: for a row function by the position of their
 *     parameters, with nulls between; null if there are none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Binding(
    Supply supply,
    Access access,
    @Nullable String sideEffect,
    RowFilter filter,
    Changes changes,
    @Nullable Store @Nullable [] optionals) {}
