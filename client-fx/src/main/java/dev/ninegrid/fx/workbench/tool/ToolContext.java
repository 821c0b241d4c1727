package dev.ninegrid.fx.workbench.tool;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What the tools share: the client, the selected unit, and the sending of debug orders to the server. */
public final class ToolContext {

    private final GameClient client;
    private final ClientDebugger debugger;
    private final IntegerProperty picked = new SimpleIntegerProperty();
    private final IntegerProperty viewAs = new SimpleIntegerProperty();
    private final StringProperty refusal = new SimpleStringProperty("");
    private final StringProperty outcome = new SimpleStringProperty("");
    private @Nullable Consumer<Position> groundClickHandler;
    private Wire.History.@Nullable Query historyQuery;
    private @Nullable Path lastRecording;

    public ToolContext(GameClient client) {
        this.client = client;
        debugger = client.debugger();
    }

    public GameClient client() {
        return client;
    }

    public ClientDebugger debugger() {
        return debugger;
    }

    /** The id of the selected unit; 0 means the player's own. */
    public int picked() {
        return picked.get();
    }

    public void setPicked(int value) {
        picked.set(value);
    }

    public IntegerProperty pickedProperty() {
        return picked;
    }

    /** The id of the unit whose view is shown; 0 means the player's own. */
    public int viewAs() {
        return viewAs.get();
    }

    public void setViewAs(int value) {
        viewAs.set(value);
    }

    public IntegerProperty viewAsProperty() {
        return viewAs;
    }

    /** Why the server sends no reports; empty while it does. */
    public String refusal() {
        return refusal.get();
    }

    public void setRefusal(String value) {
        refusal.set(value);
    }

    public StringProperty refusalProperty() {
        return refusal;
    }

    /** The result of the last order, as text for the player. */
    public StringProperty outcomeProperty() {
        return outcome;
    }

    public void setOutcome(String text) {
        outcome.set(text);
    }

    /** Makes a tool wait for the next click on the ground. Null ends the wait. */
    public void setGroundClickHandler(@Nullable Consumer<Position> handler) {
        groundClickHandler = handler;
    }

    public boolean awaitsGroundClick() {
        return groundClickHandler != null;
    }

    /** The recording that was saved last in this session. */
    public Optional<Path> lastRecording() {
        return Optional.ofNullable(lastRecording);
    }

    public void setLastRecording(Path file) {
        lastRecording = file;
    }

    /** The history that the server's reports are to include. */
    public Optional<Wire.History.Query> historyQuery() {
        return Optional.ofNullable(historyQuery);
    }

    public void setHistoryQuery(Wire.History.@Nullable Query query) {
        historyQuery = query;
    }

    public Optional<ReplayClient> replay() {
        return client instanceof ReplayClient replay ? Optional.of(replay) : Optional.empty();
    }

    public Optional<Wire.ZoneReport> report() {
        return refusal.get().isEmpty() ? debugger.report() : Optional.empty();
    }

    public int unitId() {
        return picked.get() != 0
                ? picked.get()
                : client.view().map(view -> view.self().id()).orElse(0);
    }

    public Optional<Wire.ZoneReport.Inspection> inspection() {
        return report().map(Wire.ZoneReport::getInspection)
                .filter(found -> found.getUnit().getUnitsCount() == 1
                        && found.getUnit().getUnits(0).getId() == unitId());
    }

    public Optional<Unit> unit() {
        return client.view()
                .flatMap(view -> view.unit(unitId()))
                .or(() -> inspection()
                        .map(found -> WorldCodec.decode(found.getUnit()).get(0)));
    }

    public String unitName() {
        return unit().map(DebugText::name).orElse("#" + unitId());
    }

    public void pick(int unit) {
        picked.set(client.view().filter(view -> view.self().id() == unit).isPresent() ? 0 : unit);
    }

    /** Passes a click to the tool that is waiting for one. Returns whether there was such a tool. */
    public boolean consumeGroundClick(Position ground) {
        Consumer<Position> handler = groundClickHandler;
        groundClickHandler = null;
        if (handler != null) {
            handler.accept(ground);
        }
        return handler != null;
    }

    public void order(Wire.DebugOrder.Builder order) {
        showOutcome(debugger.order(order));
    }

    public void showOutcome(CompletableFuture<UserMessage> work) {
        var unused = work.whenCompleteAsync(
                (sentence, failure) ->
                        outcome.set(failure == null ? UntrustedText.clean(tr(sentence)) : reasonOf(failure)),
                Platform::runLater);
    }

    public static String reasonOf(Throwable failure) {
        return UntrustedText.clean(FutureFailures.reasonOf(failure));
    }
}
