/**
 * What types are and which go together; no memory. Layouts describe classes and are shared by all
 * worlds. Type ids, signatures and archetypes belong to one world, and nothing that a user can
 * observe depends on their numbers.
 */
@NullMarked
package dev.furrow.archetype;

import org.jspecify.annotations.NullMarked;
