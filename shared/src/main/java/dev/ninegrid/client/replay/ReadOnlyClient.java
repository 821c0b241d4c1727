package dev.ninegrid.client.replay;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.Trading;
import dev.ninegrid.client.net.TradingClient;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The base of a client without a server: inputs do nothing, and requests fail. */
abstract class ReadOnlyClient implements GameClient, ClientDebugger {
    static <T> CompletableFuture<T> refused() {
        return CompletableFuture.failedFuture(
                new ClientException(UserMessage.of("This is a recording, so nothing in it can be changed.")));
    }

    @Override
    public Optional<NavMesh> navMesh() {
        return Optional.empty();
    }

    @Override
    public void enter() {}

    @Override
    public int walkTo(Position goal) {
        return 0;
    }

    @Override
    public int steer(int heading) {
        return 0;
    }

    @Override
    public int stop() {
        return 0;
    }

    @Override
    public int run(boolean on) {
        return 0;
    }

    @Override
    public int face(int degrees) {
        return 0;
    }

    @Override
    public CompletableFuture<Void> knockBack(int heading, int distance) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> act(String action) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> act(String action, int unitId) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> act(String action, Position point) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> use(String item) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> use(String item, int unitId) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> use(String item, Position point) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> choose(DialogPrompt dialog, String option, String text) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> dismiss(Interaction interaction) {
        return refused();
    }

    @Override
    public Trading trading() {
        return new TradingClient(act -> refused());
    }

    @Override
    public Optional<Interaction> interaction() {
        return Optional.empty();
    }

    @Override
    public CompletableFuture<Void> command(String name, String arguments) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> say(String text) {
        return refused();
    }

    @Override
    public CompletableFuture<String> chat(ChatCommand command) {
        return refused();
    }

    @Override
    public CompletableFuture<UserMessage> chatForMessage(ChatCommand command) {
        return refused();
    }

    @Override
    public boolean hasAccount() {
        return false;
    }

    @Override
    public CompletableFuture<Void> register(String password) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> changePassword(String current, String next) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> kick(String name) {
        return refused();
    }

    @Override
    public CompletableFuture<UserMessage> banForMessage(String name) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> ban(String name) {
        return refused();
    }

    @Override
    public void debug(boolean checksumEveryFrame, boolean traceSearches) {}

    @Override
    public void stall(Duration duration) {}

    @Override
    public void cut() {}

    @Override
    public void configure(ClientOptions options) {}

    @Override
    public Optional<SyncComparison> comparison() {
        return Optional.empty();
    }

    @Override
    public void keepJournal() {}

    @Override
    public CompletableFuture<Void> record(Path file) {
        return refused();
    }

    @Override
    public CompletableFuture<Void> stopRecording() {
        return refused();
    }

    @Override
    public Optional<Path> recording() {
        return Optional.empty();
    }

    @Override
    public CompletableFuture<Void> saveJournal(Path file) {
        return refused();
    }

    @Override
    public void drawn(int lastInput) {}

    @Override
    public void traceClicks(boolean on) {}

    @Override
    public CompletableFuture<UserMessage> injectDesync() {
        return refused();
    }

    @Override
    public ChatStatus chatStatus() {
        return new ChatStatus(ChatStatus.State.UNAVAILABLE, UserMessage.EMPTY, List.of());
    }

    @Override
    public ClientOptions options() {
        return ClientOptions.PLAIN;
    }

    @Override
    public ClientDebugger debugger() {
        return this;
    }

    @Override
    public Wire.Tempo tempo() {
        return NORMAL_TEMPO;
    }
}
