package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.chat.LocalLink;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.hud.BossBar;
import dev.ninegrid.fx.hud.DeathScreen;
import dev.ninegrid.fx.hud.GameCardPanel;
import dev.ninegrid.fx.hud.HintLabel;
import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.hud.InventoryPanel;
import dev.ninegrid.fx.hud.MapTitleBanner;
import dev.ninegrid.fx.hud.MinimapPanel;
import dev.ninegrid.fx.hud.PartyPanel;
import dev.ninegrid.fx.input.ActionController;
import dev.ninegrid.fx.input.KeyboardController;
import dev.ninegrid.fx.input.MovementController;
import dev.ninegrid.fx.interaction.InteractionHost;
import dev.ninegrid.fx.interaction.TradeRequestPanel;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.fx.quest.QuestListPanel;
import dev.ninegrid.fx.quest.QuestOverlay;
import dev.ninegrid.fx.quest.QuestSelection;
import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.view.Camera;
import dev.ninegrid.fx.view.GameVisuals;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.widget.ScaledPane;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.fx.workbench.network.SimulatorBar;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The map view with the panels around its edge. It routes each client event to the panel that shows it. */
public final class PlayScreen extends StackPane {
    /** A map area that the dock has made narrower than this would be mostly covered by the panels. */
    private static final double MIN_WIDTH_FOR_PANELS = 480;

    private final GameClient client;
    private final ChatPanel chat;
    private final PlaySession.SessionHost host;
    private final GameVisuals visuals;
    private final ActionController actions;
    private final MovementController movement;
    private final MapView mapView;
    private final SplitMapArea mapArea;
    private final Toolbar toolbar;
    private final Workbench workbench;
    private final SimulatorBar simulatorBar;
    private final MinimapPanel minimapPanel;
    private final DeathScreen death = new DeathScreen();
    private final ScreenModes modes;
    private final WorldPlayerMenu playerMenu;
    private final KeyHelpPanel keyHelp = new KeyHelpPanel();
    private final Label banner = new Label();
    private final Label notice = new Label();
    private final GameCardPanel gameCard = new GameCardPanel();
    private final HintLabel hint = new HintLabel();
    private final InventoryPanel inventory;
    private final Hud hud;
    private final InteractionHost interactions;
    private final PanelLayer panels;
    private int jumps;

    PlayScreen(GameClient client, CharacterSheet characters, ChatPanel chat, PlaySession.SessionHost host) {
        this.client = client;
        this.chat = chat;
        this.host = host;
        var camera = new Camera();
        visuals = new GameVisuals(client.game());
        actions = new ActionController(client, this::translator);
        movement = new MovementController(client, actions, camera::recentre);
        mapView = new MapView(client, characters, visuals, camera, movement, actions);
        workbench = new Workbench(client, mapView, this::knockBack, this::announceRecording, host);
        mapArea = new SplitMapArea(client, mapView, workbench.comparing());
        simulatorBar = new SimulatorBar(client);
        panels = new PanelLayer(mapView::requestFocus);
        inventory = new InventoryPanel(actions::useItem, chat::startTyping);
        hud = new Hud(actions, inventory::toggle);
        interactions = new InteractionHost(client, mapView);
        actions.setOnHint(hint::show);
        toolbar = new Toolbar(
                host, workbench, this::toggleKeyHelp, () -> onKey(KeyAction.HIDE_HUD), mapView::requestFocus);
        modes = new ScreenModes(panels, mapView, toolbar, keyHelp, this::keys);
        minimapPanel = new MinimapPanel(mapView.minimap(), modes::toggleLargeMap);
        playerMenu = new WorldPlayerMenu(mapView, chat, hint::show);
        if (workbench.timeline().isEmpty()) {
            mapView.setOnPlayerMenu(playerMenu::showFor);
        }
        chat.attach(new ChatPanel.ChatContext(
                client,
                this::translator,
                movement::walkTo,
                () -> host.changePassword(mapView::requestFocus),
                mapView::requestFocus));
        addPanels();
        arrange();

        var keyboard = new KeyboardController(client, movement, actions, this::keys, this::onKey, hud::actionFor);
        new KeyDispatcher(mapView, chat, workbench, keyboard, new ScreenPanels()).install(this);
        interactions.listenTo(this, key -> keys().actionOf(key).isPresent());
    }

    private void addPanels() {
        chat.setVisible(workbench.timeline().isEmpty());
        panels.add(PanelRegion.TOOLBAR, toolbar);
        panels.add(
                PanelRegion.NOTE,
                new TradeRequestPanel(client, reason -> hint.show(translator().notice(reason))));
        panels.add(PanelRegion.NOTE, gameCard);
        panels.add(PanelRegion.WINDOW, interactions);
        panels.add(PanelRegion.BOSS, new BossBar());
        panels.add(PanelRegion.BANNERS, death);
        panels.add(PanelRegion.MAP_TITLE, new MapTitleBanner(() -> mapView.map().isPresent()));
        panels.add(PanelRegion.BANNERS, banner(banner, "banner"));
        panels.add(PanelRegion.BANNERS, banner(notice, "notice"));
        panels.add(PanelRegion.MINIMAP, minimapPanel);
        var followed = new QuestSelection();
        panels.add(PanelRegion.QUESTS, new QuestListPanel(followed));
        mapView.addOverlay(new QuestOverlay(followed, mapView::aboveLabel, client::navMesh));
        panels.add(PanelRegion.PARTY, new PartyPanel());
        panels.add(PanelRegion.INVENTORY, inventory);
        panels.add(PanelRegion.HINT, hint);
        panels.add(PanelRegion.ACTION_BAR, hud);
        panels.add(PanelRegion.CHAT, chat);
    }

    private void arrange() {
        var mapAndPanels =
                new StackPane(mapArea.maps(), death.shade(), new ScaledPane(this::uiScale, modes.largeMap()), panels);
        mapAndPanels.setMinSize(0, 0);
        var below = new VBox(mapArea.captions(), workbench.tour().card());
        below.getChildren().add(workbench.timeline().map(Node.class::cast).orElse(simulatorBar));
        var beside = new BorderPane(mapAndPanels, null, null, below, null);
        beside.setMinSize(0, 0);
        var docked = new BorderPane(beside);
        // JavaFX applies CSS to hidden controls too, which would delay the first frame, so a closed dock is detached.
        docked.rightProperty().bind(workbench.dock().visibleProperty().map(open -> open ? workbench.dock() : null));
        docked.setMinSize(0, 0);
        setMinSize(0, 0);
        getChildren().addAll(docked, new ScaledPane(this::uiScale, keyHelp));
    }

    private static Label banner(Label label, String id) {
        label.setId(id);
        label.visibleProperty().bind(label.textProperty().isNotEmpty());
        label.setWrapText(true);
        label.setMouseTransparent(true);
        return label;
    }

    /** Applies the current language. */
    public void relabel() {
        toolbar.relabel();
        chat.relabel();
        workbench.relabel();
        mapArea.relabel();

        visuals.setAssets(visuals.assets().withOldArtFor(visuals.assets().game()));
    }

    private GameTranslator translator() {
        return visuals.assets().translator();
    }

    public MapView mapView() {
        return mapView;
    }

    void show(GameMap map) {
        mapArea.views().forEach(view -> view.show(map));
        workbench.show(map);
    }

    void leaveMap() {
        mapArea.views().forEach(MapView::leaveMap);
    }

    /** An empty text hides the banner. */
    void showBanner(String text) {
        banner.setText(text);
        chat.onConnectionChanged();
    }

    void onEvent(ClientEvent event) {
        panels.onEvent(event);
        if (event instanceof ClientEvent.Chat heard) {
            chat.show(heard.line());
            showBubble(heard.line());
        } else if (event instanceof ClientEvent.GameChanged changed) {
            loadAssets(changed.game());
        } else if (event instanceof ClientEvent.Shown shown) {
            visuals.show(shown, client.clockNanos());
        } else if (event instanceof ClientEvent.Spoke speech) {
            showSpeech(speech.unit(), translator().line(speech.text()));
        } else if (event instanceof ClientEvent.Card card) {
            gameCard.show(card, translator());
        } else if (event instanceof ClientEvent.TradeRequested request) {
            chat.inform(TradeRequestPanel.announcement(request, client.game()));
        } else if (event instanceof ClientEvent.ChatChanged changed) {
            chat.show(changed.status());
        } else if (event instanceof ClientEvent.Notice notice && notice.warning()) {
            chat.warn(translator().notice(notice.message()));
        } else if (event instanceof ClientEvent.Notice notice) {
            chat.inform(translator().notice(notice.message()));
        } else if (event instanceof ClientEvent.Desynced desync) {
            chat.warn(tr(desync.report().message()));
        } else {
            workbench.onEvent(event, client.clockNanos());
        }
    }

    private void showBubble(ChatLine line) {
        if (line.channel().equals(ChannelNames.NEARBY) && !line.earlier()) {
            client.view().stream()
                    .flatMap(view -> view.units().stream())
                    .filter(unit -> unit.kind().equals(Unit.PLAYER))
                    .filter(unit -> line.from().equals(unit.name())
                            || (unit.name().contains("@") && line.from().startsWith(unit.name() + "@")))
                    .findFirst()
                    .ifPresent(unit -> showSpeech(unit, line.text()));
        }
    }

    private void showSpeech(Unit unit, String text) {
        mapArea.views().forEach(view -> view.showSpeech(unit.id(), text, client.clockNanos()));
    }

    private void loadAssets(GameInfo game) {

        visuals.setAssets(visuals.assets().withOldArtFor(game));
        var unused = client.fetchArt()
                .whenCompleteAsync(
                        (art, failure) -> {
                            if (!game.equals(visuals.assets().game())) {
                                return;
                            }
                            if (failure == null) {
                                visuals.setAssets(new GameAssets(game, art));
                            } else {
                                warn(tr("The game's art could not be loaded. %s", FutureFailures.reasonOf(failure)));
                            }
                        },
                        Platform::runLater);
    }

    void warn(String text) {
        workbench.timeline().ifPresentOrElse(timeline -> timeline.warn(text), () -> chat.warn(text));
    }

    private KeyBindings keys() {
        return host.settings().keys().inGame(key -> hud.actionFor(key).isPresent());
    }

    private void toggleKeyHelp() {
        keyHelp.toggle(keys(), visuals.assets(), workbench.timeline().isPresent(), host.offersWorkbench());
    }

    private double uiScale() {
        return host.settings().uiScale() / 100.0;
    }

    void draw() {
        panels.setUiScale(uiScale());
        simulatorBar.update();
        makeRoomForWorkbench();
        workbench
                .timeline()
                .ifPresent(timeline -> timeline.advance(mapView.map().isPresent()));
        if (client instanceof ReplayClient replay && replay.jumps() != jumps) {
            jumps = replay.jumps();
            mapView.dropEffects();
            workbench.onReplayJumped();
        }
        client.view()
                .ifPresent(view -> client.own().ifPresent(own -> {
                    var state = new RenderState(view, own, client.clockNanos());
                    minimapPanel.update(state, translator(), modes.withKey(tr("Map"), KeyAction.MAP), panels.isLow());
                    actions.advance(view, movement.isSteering());
                    panels.update(visuals.assets(), view);
                    modes.update(visuals.assets(), view);
                    notice.setText(workbench.notice(view));
                    mapArea.draw(state, workbench.update(state));
                    client.debugger().drawn(view.lastInput());
                }));
    }

    private void makeRoomForWorkbench() {
        boolean dockOpen = workbench.dock().isVisible();
        boolean wholeMap = workbench.needsWholeMap();
        boolean givesWay = wholeMap || (dockOpen && panels.getWidth() < MIN_WIDTH_FOR_PANELS);
        modes.giveWay(givesWay, givesWay && chat.showsImportantNotice(), dockOpen);
        // The toolbar stays, so the map begins below it.
        mapArea.setTopInset(
                wholeMap && toolbar.isVisible() ? panels.bottomOf(toolbar) + PanelSpaceAllocator.GAP / 2 : 0);
    }

    private void announceRecording(String sentence, Path file) {
        chat.inform(sentence, new LocalLink(tr("Open the recording"), () -> host.openReplay(file)));
    }

    private void onKey(KeyAction action) {
        switch (action) {
            case MAP -> modes.toggleLargeMap();
            case HIDE_HUD -> modes.togglePanels();
            case PLAYER_MENU -> client.view().ifPresent(playerMenu::showNearest);
            case KNOCKBACK -> knockBack();
            default -> throw new IllegalArgumentException(action + " is not an action of the play screen.");
        }
    }

    private void knockBack() {
        var unused = movement.knockBack().whenComplete((granted, refusal) -> {
            if (refusal != null) {
                Platform.runLater(() -> chat.warn(FutureFailures.reasonOf(refusal)));
            }
        });
    }

    private final class ScreenPanels implements KeyDispatcher.PanelActions {
        @Override
        public void toggleKeyHelp() {
            PlayScreen.this.toggleKeyHelp();
        }

        @Override
        public boolean showsKeyHelp() {
            return keyHelp.isVisible();
        }

        @Override
        public void closeCards() {
            modes.escape();
        }
    }
}
