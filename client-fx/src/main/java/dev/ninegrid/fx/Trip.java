package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Lobby;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Replay;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.fx.cards.Card;
import dev.ninegrid.fx.cards.FailureCard;
import dev.ninegrid.fx.cards.Invitation;
import dev.ninegrid.fx.cards.InvitationCard;
import dev.ninegrid.fx.cards.LobbyCard;
import dev.ninegrid.fx.cards.LoginCard;
import dev.ninegrid.fx.cards.PasswordCard;
import dev.ninegrid.fx.cards.WaitingCard;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.desk.Failures;
import dev.ninegrid.fx.play.Visit;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.settings.Layout;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One try at a destination: login and lobby where it has them, the wait, play, and the reason if it ends. Once the
 * window has moved on, what comes of it is ignored.
 */
final class Trip implements Visit.Host {
    private static final Logger LOG = LoggerFactory.getLogger(Trip.class);

    private final GameWindow window;
    private final Windows windows;
    private final Destination destination;
    private final ChatPanel chat;
    private final ClientOptions options;
    private final WaitingCard waiting;
    private String name;
    private @Nullable Visit visit;
    private @Nullable LoginCard loginCard;
    private @Nullable LobbyCard lobbyCard;
    private @Nullable Invitation invitation;
    private @Nullable String unsaved;
    private boolean admitted;
    private boolean entered;
    private boolean over;

    Trip(
            GameWindow window,
            Windows windows,
            Destination destination,
            String name,
            ChatPanel chat,
            ClientOptions options) {
        this.window = window;
        this.windows = windows;
        this.destination = destination;
        this.name = name;
        this.chat = chat;
        this.options = options;
        waiting = new WaitingCard(destination.waitingTitle(), this::leave);
    }

    /** @param login for a remote server, to pass by its login card and lobby */
    void begin(@Nullable Login login) {
        window.nameAfter(name);
        window.curtain().showAlone(waiting);
        if (destination instanceof Destination.Recorded recorded) {
            windows.opener().execute(() -> open(recorded.file()));
        } else if (destination instanceof Destination.Local local) {
            windows.opener().execute(() -> reach(local));
        } else if (destination instanceof Destination.Remote remote && login != null) {
            connect(remote, login, false);
        } else if (destination instanceof Destination.Remote remote) {
            askForLogin(remote, null);
        }
    }

    /** Runs off JavaFX's thread. */
    private void reach(Destination.Local local) {
        try {
            LocalWorld.Door door = local.reach(windows.setup().localWorld());
            later(() -> {
                invitation = door.invitation();
                unsaved = door.unsaved();
                // A local server that has stopped will not come back by itself.
                Reconnect policy = new Reconnect(options.reconnect().patience(), false);
                visit(
                        door.address(),
                        door.logins().apply(name),
                        options.withReconnect(policy).withLobby(false));
            });
        } catch (IOException failure) {
            later(() -> showFailure(Failures.messageOf(failure), Trouble.OTHER));
        } catch (RuntimeException bug) {
            later(() -> failedByBug(bug));
        }
    }

    /** Runs off JavaFX's thread. */
    private void open(Path file) {
        try {
            var replay = new Replay(Recording.open(file), windows.opener());
            later(() -> {
                visit = new Visit(replay::begin, windows.characters(), chat, this);
                window.showContent(visit.screen());
            });
        } catch (RecordingException failure) {
            later(() -> showFailure(Failures.messageOf(failure), Trouble.OTHER));
        }
    }

    private void askForLogin(Destination.Remote remote, ClientEvent.@Nullable Closed refusal) {
        var unused = windows.setup()
                .connector()
                .probe(remote.address(), remote.fingerprint())
                .whenComplete((status, failure) -> later(() -> {
                    if (failure instanceof ClientException known) {
                        showFailure(known.getMessage(), known.trouble());
                    } else {
                        windows.remember(remote.address());
                        loginCard = new LoginCard(
                                remote.address(), status, name, login -> logIn(remote, login), this::leave);
                        showLogin(loginCard, refusal);
                    }
                }));
    }

    private void showLogin(LoginCard card, ClientEvent.@Nullable Closed refusal) {
        if (refusal != null) {
            card.refused(refusal);
        }
        window.showOverBackdrop(card);
    }

    private void logIn(Destination.Remote remote, Login login) {
        name = login.name();
        windows.settings().save(windows.settings().current().withName(name));
        window.nameAfter(name);
        window.showOverBackdrop(waiting);
        connect(remote, login, true);
    }

    private void connect(Destination.Remote remote, Login login, boolean lobby) {
        visit(remote.address(), login.withFingerprint(remote.fingerprint()), options.withLobby(lobby));
    }

    private void visit(ServerAddress address, Login login, ClientOptions chosen) {
        visit = new Visit(
                listener -> windows.setup().connector().connect(address, login, chosen, listener),
                windows.characters(),
                chat,
                this);
        windows.nextRecording().ifPresent(visit::record);
        if (!chosen.lobby()) {
            window.showContent(visit.screen());
        }
    }

    @Override
    public void inLobby(Lobby lobby) {
        admitted = true;
        if (lobbyCard == null) {
            name = lobby.name();
            lobbyCard = new LobbyCard(
                    lobby,
                    this::enter,
                    () -> changePassword(() -> Objects.requireNonNull(lobbyCard).takeFocus()),
                    this::leave);
            window.showOverBackdrop(lobbyCard);
        }
        lobbyCard.update(lobby);
    }

    private void enter() {
        Visit current = Objects.requireNonNull(visit);
        current.client().enter();
        window.showContent(current.screen());
        window.curtain().showAlone(waiting);
    }

    @Override
    public void linkNews(String text) {
        waiting.showProblem(text);
        if (lobbyCard != null) {
            lobbyCard.showProblem(text);
        }
    }

    @Override
    public void loading(double share) {
        admitted = true;
        waiting.showDownload(share);
    }

    @Override
    public void entered() {
        admitted = true;
        entered = true;
        if (!(destination instanceof Destination.Recorded)) {
            windows.noteRecorded();
        }
        if (destination instanceof Destination.Remote remote) {
            windows.remember(remote.address());
        }
        window.curtain().lift();
        MapView map = Objects.requireNonNull(visit).screen().mapView();
        map.requestFocus();
        chat.inform(tr("Welcome, %s. Click to walk; F1 for keys.", name));
        if (isHosting() && windows.hostingCount() == 1) {
            window.protectFromTyping(showInvitation(map::requestFocus));
        }
        String reason = unsaved;
        if (reason != null) {
            window.protectFromTyping(
                    window.showDialog(close -> FailureCard.unsaved(reason, close, this::leave), map::requestFocus));
        }
    }

    @Override
    public void failed(ClientEvent.Closed end) {
        Trouble trouble = end.trouble();
        if (admitted || !(destination instanceof Destination.Remote remote) || trouble == Trouble.CERTIFICATE_CHANGED) {
            showFailure(end.reason(), trouble);
        } else if (loginCard != null) {
            showLogin(loginCard, end);
        } else if (Set.of(Trouble.NEEDS_ACCOUNT, Trouble.BAD_LOGIN, Trouble.SERVER_PASSWORD, Trouble.NAME_TAKEN)
                .contains(trouble)) {
            askForLogin(remote, end);
        } else {
            showFailure(end.reason(), trouble);
        }
    }

    @Override
    public void failedByBug(Throwable bug) {
        LOG.error("A visit failed", bug);
        showFailure(
                tr(
                        "Something went wrong inside Ninegrid. The log says what: %s",
                        windows.setup().logFile()),
                Trouble.OTHER);
    }

    private void showFailure(String reason, Trouble trouble) {
        Card card = trouble == Trouble.CERTIFICATE_CHANGED && destination instanceof Destination.Remote remote
                ? FailureCard.changedCertificate(reason, () -> forget(remote.address()), this::leave)
                : FailureCard.withRetry(
                        entered && !(destination instanceof Destination.Recorded)
                                ? tr("Disconnected")
                                : destination.failureTitle(),
                        reason,
                        this::retry,
                        this::leave);
        window.closeDialog();
        if (entered) {
            window.curtain().show(card);
        } else {
            window.showOverBackdrop(card);
        }
        if (admitted) {
            window.protectFromTyping(card);
        }
    }

    private void forget(ServerAddress address) {
        try {
            windows.setup().connector().knownServers().forget(address);
            retry();
        } catch (IOException failure) {
            showFailure(Failures.messageOf(failure), Trouble.OTHER);
        }
    }

    private void retry() {
        window.setOut(
                new Trip(
                        window,
                        windows,
                        destination,
                        name,
                        chat,
                        visit == null ? options : visit.client().options().withReconnect(options.reconnect())),
                null);
    }

    @Override
    public void leave() {
        window.showStart();
    }

    @Override
    public boolean isHosting() {
        return destination instanceof Destination.Local local && local.hosting() != null;
    }

    @Override
    public void invite(Runnable afterward) {
        showInvitation(afterward);
    }

    private Card showInvitation(Runnable afterward) {
        Invitation shown = Objects.requireNonNull(invitation);
        return window.showDialog(close -> new InvitationCard(shown, close), afterward);
    }

    @Override
    public void changePassword(Runnable afterward) {
        if (destination instanceof Destination.Local) {
            chat.warn(tr("On your own computer you need no password, so there is none to change."));
        } else {
            window.showDialog(
                    close -> new PasswordCard(Objects.requireNonNull(visit).client(), close), afterward);
        }
    }

    @Override
    public void openSettings(Runnable afterward) {
        window.showSettings(afterward);
    }

    @Override
    public KeyBindings keys() {
        return windows.settings().current().keys();
    }

    @Override
    public void openSecondWindow() {
        windows.openBeside(window.stage(), destination, name);
    }

    @Override
    public Layout layout() {
        return windows.settings().current().workbench();
    }

    @Override
    public void remember(Layout layout) {
        windows.settings().save(windows.settings().current().withWorkbench(layout));
    }

    @Override
    public Path recordings() {
        return windows.setup().recordings();
    }

    @Override
    public void openReplay(Path file) {
        windows.openReplay(file);
    }

    Optional<Visit> visit() {
        return Optional.ofNullable(visit);
    }

    /** Logs out. */
    void end() {
        over = true;
        if (visit != null) {
            windows.awaitAtExit(visit.end());
        }
    }

    private void later(Runnable task) {
        Platform.runLater(() -> {
            if (!over) {
                task.run();
            }
        });
    }
}
