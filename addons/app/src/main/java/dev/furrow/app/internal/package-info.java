/** What the parts of this add-on share. It is not exported. */
@NullMarked
package dev.furrow.app.internal;

import org.jspecify.annotations.NullMarked;
