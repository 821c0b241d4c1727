package dev.ninegrid.launcher.console;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ServerConfig;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes passwords from the environment or a prompt. There is no flag for them, since other users can read a command
 * line.
 */
public final class TerminalCredentials implements Credentials {
    public static final String PASSWORD = "NINEGRID_PASSWORD";
    public static final String SERVER_PASSWORD = ServerConfig.PASSWORD_VARIABLE;
    private static final String NEW_PASSWORD = "NINEGRID_NEW_PASSWORD";

    private final Terminal terminal;
    private final String name;
    private final boolean registers;
    private final @Nullable String fingerprint;
    private @Nullable String password;
    private @Nullable String serverPassword;

    public TerminalCredentials(Terminal terminal, String name, boolean registers, @Nullable String fingerprint)
            throws IOException {
        this.terminal = terminal;
        this.name = name;
        this.registers = registers;
        this.fingerprint = fingerprint;
        serverPassword = terminal.variable(SERVER_PASSWORD).orElse(null);
        password = registers ? choose(PASSWORD) : terminal.variable(PASSWORD).orElse(null);
    }

    @Override
    public Login login() {
        Login login = password == null
                ? Login.guest(name)
                : registers ? Login.newAccount(name, password) : Login.account(name, password);
        return login.withServerPassword(Objects.requireNonNullElse(serverPassword, ""))
                .withFingerprint(fingerprint);
    }

    @Override
    public boolean askForMissing(Trouble refusal) {
        if (refusal == Trouble.NEEDS_ACCOUNT && password == null) {
            password = ask(
                    "Password for " + name + ": ",
                    "Put the password in " + PASSWORD + ", and add --register for a new account.");
            return password != null;
        }
        if (refusal == Trouble.SERVER_PASSWORD && serverPassword == null) {
            serverPassword = ask("The server's password: ", "Put the server's password in " + SERVER_PASSWORD + ".");
            return serverPassword != null;
        }
        return false;
    }

    private @Nullable String ask(String prompt, String withoutTerminal) {
        Optional<String> typed = terminal.askSecret(prompt);
        if (typed.isEmpty()) {
            terminal.err().println(withoutTerminal);
        }
        return typed.filter(text -> !text.isEmpty()).orElse(null);
    }

    @Override
    public CompletableFuture<Void> changePassword(GameClient client) throws IOException {
        if (password == null) {
            throw new IOException(
                    "You play without a password, so there is none to change. Type /register to make an account.");
        }
        String next = choose(NEW_PASSWORD);
        return client.changePassword(password, next).thenRun(() -> password = next);
    }

    @Override
    public CompletableFuture<Void> register(GameClient client) throws IOException {
        if (client.hasAccount()) {
            throw new IOException("You have an account already.");
        }
        String chosen = choose(NEW_PASSWORD);
        return client.register(chosen).thenRun(() -> password = chosen);
    }

    private String choose(String variable) throws IOException {
        try {
            return terminal.newPassword(name, variable);
        } catch (IllegalArgumentException unfit) {
            throw new IOException(unfit.getMessage(), unfit);
        }
    }
}
