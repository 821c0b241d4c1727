package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Plays one game from lines of text, and logs in again if the server asks for a password that can be had. */
public final class Console {
    private final Transcript transcript;
    private final Credentials credentials;
    private final @Nullable Path record;

    /** @param record null unless the game is to be recorded */
    public Console(Transcript transcript, Credentials credentials, @Nullable Path record) {
        this.record = record;
        this.transcript = transcript;
        this.credentials = credentials;
    }

    /** Returns when the game has ended: true if by logging out at the end of input. */
    public boolean play(Connector connector, ServerAddress address, ClientOptions options, InputStream input) {
        while (true) {
            var watch = new Watch(transcript);
            GameClient client = connector.connect(address, credentials.login(), options, watch::hear);
            var script = new Script(client, watch, transcript, credentials);
            // Reading cannot be interrupted, and a lost connection must not wait for the next line.
            var reader = new Thread(() -> script.follow(input, record), "console");
            reader.setDaemon(true);
            reader.start();
            ClientEvent.Closed end = watch.awaitEnd();
            reader.interrupt();
            if (watch.hasJoined() || !credentials.mend(end.trouble())) {
                transcript.closed(end);
                return end.requested() && !script.hasFailed();
            }
        }
    }
}
