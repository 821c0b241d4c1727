package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.hud.HudPanel;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The chat's tabs, log and input field. It also shows the game's notices, and is kept when the player reconnects. */
public final class ChatPanel extends VBox implements HudPanel {
    private static final double LOG_HEIGHT = 136;
    private static final double MIN_LOG_HEIGHT = 20;
    private static final double EXPANDED_HEIGHT_FRACTION = 0.55;
    private static final int LINES_SEARCHED_FOR_NAMES = 500;
    private static final int LINES_SEARCHED_FOR_NOTICES = 8;
    private static final Pattern REPLY = Pattern.compile("(?i)/(r|reply) ");

    /**
     * What the chat's commands act on.
     *
     * @param leave returns the keyboard focus to the map
     */
    public record ChatContext(
            GameClient client,
            Supplier<GameTranslator> translator,
            Consumer<Position> walk,
            Runnable changePassword,
            Runnable leave) {}

    private final ChatTabs tabs = new ChatTabs();
    private final ChatTabBar tabBar = new ChatTabBar(this::select);
    private final LineLinkActions links = new LineLinkActions();
    private final ChatLogView log = new ChatLogView(links);
    private final ChatField field =
            new ChatField(new TabCompleter(this::knownNames, this::gameCommands), new FieldKeyActions());
    private final ChannelSelector channelSelector = new ChannelSelector(tabs::joined, this::choose);
    private final ChatOutageLabel outage = new ChatOutageLabel();
    private final ChatIdleMode idleMode;
    private final ToggleButton expander = expander();
    private @Nullable ChatContext context;
    private boolean refreshDue;

    public ChatPanel() {
        setId("chat");
        UiControls.floatOverMap(this, "chat");
        setMaxHeight(USE_PREF_SIZE);
        MouseTextSelector.enableIn(log);
        KeyboardLineSelector.enableIn(log, links);
        log.setPrefHeight(LOG_HEIGHT);
        log.setMinHeight(MIN_LOG_HEIGHT);
        field.textProperty().addListener((property, before, now) -> Platform.runLater(this::expandReply));
        var entry = new HBox(channelSelector, field, expander);
        entry.getStyleClass().add("entry");
        HBox.setHgrow(field, Priority.ALWAYS);
        getChildren().addAll(outage, tabBar, log, entry);
        idleMode = new ChatIdleMode(this, entry, tabBar, log, List.of(channelSelector, expander));
        relabel();
    }

    /** Applies the current language. Lines that are already in the log are not translated again. */
    public void relabel() {
        field.setPromptText(tr("Press Enter to chat"));
        field.setAccessibleText(tr("Chat"));
        expander.setAccessibleText(tr("Expand the chat"));
        outage.setText(tr(ChatStatus.UNAVAILABLE_NOTICE));
        select(tabs.selected().channel);
    }

    private ToggleButton expander() {
        var button = new ToggleButton("", new Region());
        button.setId("chat-expand");

        button.selectedProperty().addListener((property, was, tall) -> {
            log.prefHeightProperty().unbind();
            log.setPrefHeight(LOG_HEIGHT);
            if (tall) {
                log.prefHeightProperty().bind(getScene().heightProperty().multiply(EXPANDED_HEIGHT_FRACTION));
            }
        });
        return button;
    }

    public void attach(ChatContext newGame) {
        context = newGame;
        outage.restart();
    }

    @Override
    public void update(GameAssets assets, View view) {
        outage.update(view.frame(), System.nanoTime());
        idleMode.update(
                UiControls.containsFocusOwner(this) || expander.isSelected() || channelSelector.isShowing(),
                tabs.hasUnread());
    }

    /** An expanded chat stays open without the focus, until it is closed. */
    @Override
    public boolean close() {
        boolean wasOpen = expander.isSelected();
        expander.setSelected(false);
        return wasOpen;
    }

    /** Call when the connection to the game drops, returns or ends. */
    public void onConnectionChanged() {
        outage.restart();
    }

    /** The menu of what can be done with another player. */
    public ContextMenu menuFor(String name) {
        return links.menuFor(name);
    }

    public void startTyping() {
        field.requestFocus();
        field.end();
    }

    /** Focuses the field and appends text to it. */
    public void startTyping(String text) {
        startTyping();
        field.appendText(text);
    }

    public void startCommand() {
        if (field.getText().isEmpty()) {
            field.setText("/");
        }
        startTyping();
    }

    public boolean isTyping() {
        return getScene() != null && field.equals(getScene().getFocusOwner());
    }

    public void show(ChatLine line) {
        tabs.add(ChatEntry.received(line, translator()));
        refreshSoon();
    }

    public void show(ChatStatus status) {
        if (outage.setStatus(status)) {
            inform(tr(ChatStatus.RETURN_NOTICE));
        }
        tabs.join(status.channels());
        refreshSoon();
    }

    public void inform(String text) {
        addNotice(text, false);
    }

    public void inform(String text, LocalLink link) {
        tabs.addNotice(ChatEntry.notice(text, false).withLink(link));
        refreshSoon();
    }

    /** Whether a warning or a link of the window's own is still showing, which the player should not miss. */
    public boolean showsImportantNotice() {
        long now = System.nanoTime();
        return tabs.selected()
                .lines
                .newestFirst()
                .limit(LINES_SEARCHED_FOR_NOTICES)
                .anyMatch(entry -> (entry.warning() || entry.link() != null) && entry.opacityAt(now) > 0);
    }

    public void warn(String text) {
        addNotice(text, true);
    }

    private GameTranslator translator() {
        return context == null
                ? new GameTranslator(GameData.NONE)
                : context.translator().get();
    }

    private void addNotice(String text, boolean warning) {
        text.lines().forEach(line -> tabs.addNotice(ChatEntry.notice(line, warning)));
        refreshSoon();
    }

    /** Schedules one refresh for a whole burst of lines. */
    private void refreshSoon() {
        if (!refreshDue) {
            refreshDue = true;
            Platform.runLater(this::refresh);
        }
    }

    private void refresh() {
        refreshDue = false;
        ChatTabs.ChatTab tab = tabs.selected();
        tabBar.show(tabs);
        log.show(tab.lines, tab.channel.equals(ChatTabs.ALL));
        // A whisper that arrives must not redirect one that is being typed.
        if (field.getText().isEmpty()) {
            updateChannelSelector();
        }
    }

    private void updateChannelSelector() {
        channelSelector.follow(
                tabs.selected().channel,
                whispers()
                        .flatMap(line -> ChatLineView.otherPlayerIn(line).stream())
                        .findFirst()
                        .orElse(""));
    }

    private Stream<ChatLine> whispers() {
        return tabs.of(ChannelNames.WHISPER)
                .lines
                .newestFirst()
                .map(ChatEntry::line)
                .filter(line -> !line.to().isEmpty());
    }

    private void select(String channel) {
        tabs.select(channel);
        refresh();
        updateChannelSelector();
    }

    private void choose(String channel) {
        if (tabs.joined().stream().noneMatch(joined -> joined.name().equals(channel))) {
            warn(tr("You are not in the channel '%s'. Type /help to see how to join it.", channel));
        } else if (tabs.selected().channel.equals(ChatTabs.ALL)) {
            channelSelector.prefer(channel);
            updateChannelSelector();
        } else {
            select(channel);
        }
        startTyping();
    }

    /** Replaces "/r " with an explicit whisper, so that the recipient is visible and a new whisper cannot change it. */
    private void expandReply() {
        Matcher reply = REPLY.matcher(field.getText());
        if (reply.lookingAt()) {
            whispers()
                    .filter(line -> !line.own())
                    .findFirst()
                    .ifPresent(line ->
                            field.show(whisperTo(line.from()) + field.getText().substring(reply.end())));
        }
    }

    /** Always in quotes, so that the words that follow cannot be taken for more of the name. */
    private static String whisperTo(String name) {
        String typed = TypedLine.quote(name);
        return "/w " + (typed.equals(name) ? '"' + name + '"' : typed) + " ";
    }

    private Stream<String> knownNames() {
        Stream<String> speakers = tabs.of(ChatTabs.ALL)
                .lines
                .newestFirst()
                .limit(LINES_SEARCHED_FOR_NAMES)
                .map(ChatEntry::line)
                .flatMap(line -> ChatLineView.otherPlayerIn(line).stream());
        Stream<String> inView = Optional.ofNullable(context)
                .flatMap(playing -> playing.client().view())
                .stream()
                .flatMap(view -> view.units().stream()
                        .filter(unit -> unit.id() != view.self().id()))
                .filter(unit -> unit.kind().equals(Unit.PLAYER))
                .map(Unit::name);
        return Stream.concat(speakers, inView).filter(name -> !name.isEmpty());
    }

    private Stream<String> gameCommands() {
        return context == null ? Stream.empty() : context.client().game().commands().keySet().stream();
    }

    private void submit(ChatContext target, String typed) {
        log.scrollTo(null);
        TypedLine line = TypedLine.parse(typed, target.client().game());
        Optional<UserMessage> problem = SlashCommandRunner.problemWith(line);
        // A refused message is worth sending again. A command that failed would only be in the way of the next line.
        boolean isMessage = line instanceof TypedLine.Say;
        if (problem.isPresent()) {
            warn(tr(problem.get()));
            if (!isMessage) {
                field.sent();
                target.leave().run();
            }
            return;
        }
        field.sent();
        if (line instanceof TypedLine.Help) {
            expander.setSelected(true);
        }
        if (line instanceof TypedLine.SelectChannel choice) {
            choose(tabs.joined().stream()
                    .map(ChatStatus.ChannelEntry::name)
                    .filter(name -> UntrustedText.nameKey(name).equals(UntrustedText.nameKey(choice.channel())))
                    .findFirst()
                    .orElse(choice.channel()));
            return;
        }
        // Keys steer the unit, so the focus returns to the map at once.
        target.leave().run();
        report(
                SlashCommandRunner.run(
                        line instanceof TypedLine.Say say
                                ? new TypedLine.Chat(channelSelector.address(say.text()))
                                : line,
                        target),
                isMessage ? () -> field.restore(typed) : () -> {});
        refreshSoon();
    }

    private void command(ChatCommand command) {
        if (context != null) {
            report(context.client().chatForMessage(command), () -> {});
        }
    }

    private void report(CompletableFuture<UserMessage> request, Runnable ifRefused) {
        var unused = request.whenCompleteAsync(
                (outcome, failure) -> {
                    if (failure == null) {
                        inform(translator().notice(outcome));
                    } else {
                        warn(translator().notice(FutureFailures.messageOf(failure)));
                        ifRefused.run();
                    }
                },
                Platform::runLater);
    }

    private final class FieldKeyActions implements ChatField.KeyActions {
        @Override
        public void submit(String typed) {
            if (context != null) {
                ChatPanel.this.submit(context, typed);
            }
        }

        @Override
        public void leave() {
            if (context != null) {
                context.leave().run();
            }
        }

        @Override
        public void turnPage(int up) {
            log.turnPage(up);
        }

        @Override
        public void turnTab(int right) {
            tabs.selectNext(right);
            select(tabs.selected().channel);
        }
    }

    private final class LineLinkActions implements ChatLineView.LinkActions {
        @Override
        public ContextMenu menuFor(String name) {
            Runnable whisper = () -> {
                field.setText(whisperTo(name) + (field.getText().startsWith("/") ? "" : field.getText()));
                startTyping();
            };
            Optional<Runnable> trade = Optional.ofNullable(context)
                    .map(ChatContext::client)
                    .filter(client -> client.game().data().trade().enabled())
                    .map(client -> () ->
                            report(client.trading().request(name).thenApply(sent -> UserMessage.EMPTY), () -> {}));
            boolean inOwnParty = Optional.ofNullable(context)
                    .flatMap(attached -> attached.client().view())
                    .stream()
                    .flatMap(view -> view.party().stream())
                    .anyMatch(member -> member.name().equals(name));
            return new PlayerContextMenu(name, tabs.joined(), inOwnParty, whisper, trade, ChatPanel.this::command);
        }

        @Override
        public void place(ChatLine.PlaceLink place) {
            if (context != null
                    && context.client()
                            .view()
                            .filter(view ->
                                    ChatLineSyntax.mapLabel(view.map().name()).equals(place.map()))
                            .isPresent()) {
                context.walk().accept(place.position());
            } else {
                warn(tr("That place is on another map: %s.", place.mapTitle()));
            }
        }

        @Override
        public void invitation(ChatCommand accept) {
            command(accept);
        }
    }
}
