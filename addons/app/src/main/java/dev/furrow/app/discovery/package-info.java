/**
 * Finds the marked types and systems in the packages of features. It is not exported.
 *
 * <p>The scanner only lists class files. Each is then loaded, but not initialised, and judged by
 * reflection, so a marker counts wherever the supertype that carries it lives. What a package holds
 * is cached; which feature each find falls to depends on the app, and is worked out at each start.
 */
@NullMarked
package dev.furrow.app.discovery;

import org.jspecify.annotations.NullMarked;
