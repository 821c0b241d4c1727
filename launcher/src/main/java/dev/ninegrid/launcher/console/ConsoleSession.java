package dev.ninegrid.launcher.console;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Plays one session from lines of text. If the server asks for a password, it gets one from the credentials and logs in
 * again.
 */
public final class ConsoleSession {
    private final Transcript transcript;
    private final Credentials credentials;
    private final @Nullable Path record;

    /** @param record null unless the game is to be recorded */
    public ConsoleSession(Transcript transcript, Credentials credentials, @Nullable Path record) {
        this.record = record;
        this.transcript = transcript;
        this.credentials = credentials;
    }

    /** Blocks until the session ends. Returns true if it ended with a logout at the end of input. */
    public boolean play(Connector connector, ServerAddress address, ClientOptions options, InputStream input) {
        while (true) {
            var watcher = new ConsoleEventListener(transcript);
            GameClient client = connector.connect(address, credentials.login(), options, watcher::onEvent);
            var script = new ScriptRunner(client, watcher, transcript, credentials);
            // Input is read on its own thread, because a read cannot be interrupted, and a lost connection must end the
            // session at once.
            var reader = new Thread(() -> script.run(input, record), "console");
            reader.setDaemon(true);
            reader.start();
            ClientEvent.Closed end = watcher.awaitEnd();
            reader.interrupt();
            if (watcher.hasJoined() || !credentials.askForMissing(end.trouble())) {
                transcript.closed(end);
                return end.requested() && !script.hasFailed();
            }
        }
    }
}
