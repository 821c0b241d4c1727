/**
 * Downloads a server's maps and art, and caches them on disk. Internal.
 *
 * <p>Downloads run on the client's network thread. Disk access and decoding run on executors.
 */
@NullMarked
package dev.ninegrid.client.download;

import org.jspecify.annotations.NullMarked;
