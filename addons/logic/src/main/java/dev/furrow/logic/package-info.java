/**
 * Entity-component-logic. Data stays in components, and each entity has an ordered list of {@link
 * dev.furrow.logic.Logic logics}. Start at {@link dev.furrow.logic.Logics}.
 *
 * <p>Each list of logics and each tag is a type of its own, so a table's entities all have the
 * same. One sequential system for each group walks them in storage order. Where the bytecode shows
 * that a table's logics keep to their own entity, its chunks run logic by logic, on any thread.
 */
@NullMarked
package dev.furrow.logic;

import org.jspecify.annotations.NullMarked;
