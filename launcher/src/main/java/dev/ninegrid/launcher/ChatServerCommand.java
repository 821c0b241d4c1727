package dev.ninegrid.launcher;

import dev.ninegrid.launcher.config.ChatServiceConfig;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.Key;
import dev.ninegrid.server.ChatServer;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "chat-server",
        description = "Runs the chat service alone, for several game servers to share, until Ctrl+C.",
        footer = "%nName the game servers in the config file, as \"game_servers\": {\"east\": \"SECRET\"}, or set "
                + ChatServiceConfig.GAME_SERVERS_VARIABLE
                + " to that object. Then start each with --chat-server, --chat-name and its secret.")
final class ChatServerCommand extends ServiceCommand {
    ChatServerCommand(Terminal terminal) {
        super(terminal, Key.OF_CHAT_SERVICE);
    }

    @Override
    public Integer call() throws ConfigException, IOException {
        ChatServiceConfig config = ChatServiceConfig.read(
                configFile,
                flags(),
                terminal::variable,
                UserFolders.serverData().resolve("chat"));
        logFrom(config.logLevel());
        try (var unused = QueuedLog.open();
                ChatServer server = ChatServer.start(config.setup(), config.terms());
                var ignored = new StopSignals(server::close)) {
            server.fingerprint()
                    .ifPresent(fingerprint ->
                            terminal.err().println("Game servers should set chat_fingerprint to " + fingerprint));
            sayListening(server.address());
            return server.awaitStop() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
