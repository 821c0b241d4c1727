package dev.ninegrid.launcher.service;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.config.ChatServerConfig;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.server.ChatServer;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "chat-server",
        description = "Runs the chat service alone, for several game servers to share, until Ctrl+C.",
        footer = "%nName the game servers in the config file, as \"game_servers\": {\"east\": \"SECRET\"}, or set "
                + ChatServerConfig.GAME_SERVERS_VARIABLE
                + " to that object. Then start each with --chat-server, --chat-name and its secret.")
public final class ChatServerCommand extends ServiceCommand {
    public ChatServerCommand(Terminal terminal) {
        super(terminal, ConfigKey.OF_CHAT_SERVICE);
    }

    @Override
    public Integer call() throws ConfigException, IOException {
        ChatServerConfig config = ChatServerConfig.read(
                configFile,
                flags(),
                terminal::variable,
                UserFolders.serverData().resolve("chat"));
        setLogLevel(config.logLevel());
        try (var unused = QueuedLog.open();
                ChatServer server = ChatServer.start(config.setup(), config.options());
                var ignored = onStopRequest(server::close)) {
            server.fingerprint()
                    .ifPresent(fingerprint ->
                            terminal.err().println("Game servers should set chat_fingerprint to " + fingerprint));
            printListening(server.address());
            return server.awaitStop() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
