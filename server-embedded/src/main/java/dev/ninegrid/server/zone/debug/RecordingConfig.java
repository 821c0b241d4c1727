package dev.ninegrid.server.zone.debug;

import dev.ninegrid.server.link.PublishedGame;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a server's zones are recorded.
 *
 * @param folder null if the server has nowhere to record
 *  @param disk writes the files; it must run its tasks one at a time, in order
 */
public record RecordingConfig(
        @Nullable Path folder, When when, Executor disk, InstantSource calendar, Supplier<PublishedGame> game) {
    public static final RecordingConfig NONE =
            new RecordingConfig(null, When.ON_REQUEST, Runnable::run, InstantSource.system(), () -> PublishedGame.NONE);

    public enum When {
        /** While a workbench asks for it. */
        ON_REQUEST,
        /** Each zone, while it has players. */
        WITH_PLAYERS,
        /** Each zone, from when it has loaded until it stops. */
        ALWAYS
    }
}
