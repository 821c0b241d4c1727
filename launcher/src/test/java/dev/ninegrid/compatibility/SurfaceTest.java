package dev.ninegrid.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.Descriptors;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.ninegrid.Internal;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Checks what docs/compatibility.md promises to programs. Subpackages and {@link Internal} members are not promised.
 * Lines may be added to the lists; changing or removing one needs an upgrade step in the changelog.
 */
@Tag("slow")
class SurfaceTest {
    private static final Set<String> PACKAGES = Stream.of("api", "testkit", "client", "world", "map", "nav")
            .map(name -> "dev.ninegrid." + name)
            .collect(Collectors.toSet());

    private static final List<Class<?>> PROMISED = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages(PACKAGES).stream()
                    .filter(type -> PACKAGES.contains(type.getPackageName()))
                    .<Class<?>>map(JavaClass::reflect)
                    .filter(SurfaceTest::isPromised)
                    .toList();

    @Test
    void javaIsAsPromised() throws IOException {
        assertListed(
                "java.txt",
                PROMISED.stream()
                        .flatMap(SurfaceTest::linesOf)
                        .map(line -> line.replaceAll("dev\\.ninegrid\\.|java\\.(lang|util)\\.(?=[A-Z])", "")));
    }

    @Test
    void nothingPromisedNamesAnInternalType() {
        Set<String> names = PROMISED.stream().map(Class::getName).collect(Collectors.toSet());
        Pattern qualified = Pattern.compile("([a-z][a-z0-9]*\\.)+[A-Z][\\w$]*");

        assertEquals(
                List.of(),
                PROMISED.stream()
                        .flatMap(SurfaceTest::linesOf)
                        .filter(line -> qualified
                                .matcher(line)
                                .results()
                                .map(MatchResult::group)
                                .anyMatch(type -> !type.startsWith("java.") && !names.contains(type)))
                        .toList());
    }

    @Test
    void protocolAndRecordingsAreAsPromised() throws IOException {
        assertListed(
                "protobuf.txt",
                Stream.concat(
                        Stream.of(Wire.getDescriptor(), Inner.getDescriptor(), Tape.getDescriptor())
                                .flatMap(file -> linesOf(file.getMessageTypes(), file.getEnumTypes())),
                        Stream.of(Nodes.ZoneState.getDescriptor(), Nodes.PlayerTransfer.getDescriptor())
                                .flatMap(SurfaceTest::storedLinesOf)));
    }

    /** A recording holds some of the messages between nodes, and so all those that their fields lead to. */
    private static Stream<String> storedLinesOf(Descriptors.Descriptor message) {
        return Stream.concat(
                linesOf(List.of(message), List.of()),
                message.getFields().stream()
                        .filter(field -> field.getType() == Descriptors.FieldDescriptor.Type.MESSAGE)
                        .map(Descriptors.FieldDescriptor::getMessageType)
                        .filter(type -> type.getFile().equals(message.getFile()))
                        .flatMap(SurfaceTest::storedLinesOf));
    }

    @Test
    void commandsAndFlagsAreAsPromised() throws IOException {
        var nowhere = new PrintWriter(Writer.nullWriter());
        var terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere);

        assertListed(
                "commands.txt", linesOf(NinegridCommand.commandLine(terminal).getCommandSpec()));
    }

    private static Stream<String> linesOf(CommandSpec command) {
        Stream<String> flags = command.options().stream()
                .filter(flag -> !flag.inherited() && !flag.hidden())
                .flatMap(flag -> Stream.of(flag.names())
                        .map(name -> " " + name + (flag.arity().min() > 0 ? "=" : "")));
        return Stream.concat(
                Stream.concat(Stream.of(""), flags).map(flag -> command.qualifiedName() + flag),
                command.subcommands().values().stream().flatMap(below -> linesOf(below.getCommandSpec())));
    }

    private static void assertListed(String list, Stream<String> lines) throws IOException {
        SortedSet<String> actual = lines.collect(Collectors.toCollection(TreeSet::new));
        Path fresh = Files.write(Path.of("target", list), actual, UTF_8);
        Set<String> listed = Set.copyOf(Files.readAllLines(Path.of("src/test/compatibility", list), UTF_8));

        assertEquals(
                List.of(),
                listed.stream().filter(line -> !actual.contains(line)).sorted().toList(),
                "These were promised, and are gone.");
        assertEquals(
                List.of(),
                actual.stream().filter(line -> !listed.contains(line)).toList(),
                "These are new. Hide them, or promise them for ever by copying " + fresh
                        + " to src/test/compatibility.");
    }

    private static boolean isPromised(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !type.isAnnotationPresent(Internal.class)
                && (type.getEnclosingClass() == null || isPromised(type.getEnclosingClass()));
    }

    private static Stream<String> linesOf(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .filter(parent -> !(parent instanceof Class<?> named && named.isAnnotationPresent(Internal.class)))
                .map(parent -> " is " + parent.getTypeName());
        return Stream.of(
                        Stream.of((type.isSealed() ? " sealed" : "")
                                + (Modifier.isFinal(type.getModifiers()) ? " final" : "")
                                + (type.isInterface() ? " interface" : " class")),
                        supertypes,
                        promised(type.getDeclaredFields()).map(SurfaceTest::lineOf),
                        promised(type.getDeclaredConstructors()).map(SurfaceTest::lineOf),
                        promised(type.getDeclaredMethods())
                                .filter(method -> !isGiven(method))
                                .map(SurfaceTest::lineOf))
                .flatMap(Function.identity())
                .map(line -> type.getName() + line);
    }

    private static <T extends Member & AnnotatedElement> Stream<T> promised(T[] members) {
        return Stream.of(members)
                .filter(member -> Modifier.isPublic(member.getModifiers())
                        && !member.isSynthetic()
                        && !member.isAnnotationPresent(Internal.class));
    }

    /** Every object or enum has it. */
    private static boolean isGiven(Method method) {
        return Set.of("equals", "hashCode", "toString").contains(method.getName())
                || (method.getDeclaringClass().isEnum()
                        && Set.of("values", "valueOf").contains(method.getName()));
    }

    private static String lineOf(Field field) {
        return nameOf(field) + ": " + field.getGenericType().getTypeName();
    }

    private static String lineOf(Constructor<?> constructor) {
        return " new" + listOf(constructor.getGenericParameterTypes());
    }

    private static String lineOf(Method method) {
        return nameOf(method) + listOf(method.getGenericParameterTypes()) + ": "
                + method.getGenericReturnType().getTypeName()
                + (method.getExceptionTypes().length == 0
                        ? ""
                        : " throws " + listOf(method.getGenericExceptionTypes()));
    }

    private static String nameOf(Member member) {
        return (Modifier.isStatic(member.getModifiers())
                        ? " static "
                        : Modifier.isAbstract(member.getModifiers()) ? " abstract " : " ")
                + member.getName();
    }

    private static String listOf(Type[] types) {
        return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(", ", "(", ")"));
    }

    private static Stream<String> linesOf(
            List<Descriptors.Descriptor> messages, List<Descriptors.EnumDescriptor> enums) {
        return Stream.concat(
                enums.stream()
                        .flatMap(type -> type.getValues().stream())
                        .map(value -> value.getFullName() + " = " + value.getNumber()),
                messages.stream()
                        .flatMap(message -> Stream.concat(
                                message.getFields().stream().map(SurfaceTest::lineOf),
                                linesOf(message.getNestedTypes(), message.getEnumTypes()))));
    }

    private static String lineOf(Descriptors.FieldDescriptor field) {
        String type = switch (field.getType()) {
            case MESSAGE -> field.getMessageType().getFullName();
            case ENUM -> field.getEnumType().getFullName();
            default -> field.getType().name();
        };
        return field.getFullName() + " = " + field.getNumber() + (field.isRepeated() ? " repeated " : " ") + type;
    }
}
