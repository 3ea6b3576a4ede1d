// Runs a program that ../rewrite has prepared, by the protocol in docs/runners.md.
//
// It shares a package with that program, hence the prefix on every name and import.
package main

import (
	banryeBinary "encoding/binary"
	banryeFmt "fmt"
	banryeSystem "os"
	banryeReflect "reflect"
	banryeRuntime "runtime"
	banryeCall "syscall"
	banryeTime "time"
)

const (
	banryeRequestsFd = 200 + iota
	banryeRecordsFd
	banryeCommandsFd
	banryeRepliesFd
)

const (
	banryeExited        = 0
	banryeTooMuchOutput = 3
	banryePanicStatus   = 2
	banryeSliceTime     = 25 * banryeTime.Millisecond
	banryeSliceBytes    = 1 << 20
	banryeStderrBytes   = 1 << 13
	// Clearing more takes longer than starting a process.
	banryeMaxClearedBytes = 16 << 20
)

// Set by the rewritten program.
var banryeProgram func()

var banryeState struct {
	batch, record []byte
	outputLimit   int
	sliceBytes    int
	clearedBytes  uintptr
	// How much of standard output and error belongs to earlier runs.
	taken    [3]int64
	recorded bool
	exited   bool
}

type banryeExit struct{}

// Stands in for the package in os.Exit.
var banryeOs banryeExit

// Exit records the run at once, since what deferred calls print after it does not count.
func (banryeExit) Exit(status int) {
	banryeRecord(status & 0xff)
	banryeState.exited = true
	banryeRuntime.Goexit()
}

var banryeZeros = map[banryeReflect.Type]banryeReflect.Value{}

// A zero value is kept for each type, since making a large one would allocate.
func banryeZero(pointer interface{}) {
	variable := banryeReflect.ValueOf(pointer).Elem()
	kind := variable.Type()
	banryeState.clearedBytes += kind.Size()
	banryeRequire(banryeState.clearedBytes <= banryeMaxClearedBytes)
	if !banryeZeros[kind].IsValid() {
		banryeZeros[kind] = banryeReflect.Zero(kind)
	}
	variable.Set(banryeZeros[kind])
}

func banryeRequire(condition bool) {
	if !condition {
		_, _ = banryeCall.Write(banryeRepliesFd, []byte{'U'})
		banryeSystem.Exit(0)
	}
}

func banryeNumber() int {
	number := banryeBinary.LittleEndian.Uint32(banryeState.batch)
	banryeState.batch = banryeState.batch[4:]
	return int(number)
}

func banryeBytes(length int) []byte {
	bytes := banryeState.batch[:length]
	banryeState.batch = banryeState.batch[length:]
	return bytes
}

func banryeEmptyOutputs() {
	for descriptor := 1; descriptor <= 2; descriptor++ {
		banryeRequire(banryeCall.Ftruncate(descriptor, 0) == nil)
		banryeState.taken[descriptor] = 0
	}
}

func banryeBeginSlice() {
	_, _ = banryeCall.Write(banryeRepliesFd, []byte{'D'})
	banryeState.batch = make([]byte, 8)
	read, _ := banryeCall.Read(banryeCommandsFd, banryeState.batch)
	banryeRequire(read == 8)
	length, outputLimit := banryeNumber(), banryeNumber()
	banryeState.batch, banryeState.outputLimit, banryeState.sliceBytes = make([]byte, length), outputLimit, 0
	read, _ = banryeCall.Pread(banryeRequestsFd, banryeState.batch, 0)
	banryeRequire(read == length)
	banryeEmptyOutputs()
}

func banryeTakeRequest() {
	length, arguments, files := banryeNumber(), banryeNumber(), banryeNumber()
	written, _ := banryeCall.Pwrite(0, banryeBytes(length), 0)
	_, err := banryeCall.Seek(0, 0, 0)
	banryeRequire(written == length && err == nil && banryeCall.Ftruncate(0, int64(length)) == nil)
	banryeSystem.Args = banryeSystem.Args[:1:1]
	for ; arguments > 0; arguments-- {
		banryeSystem.Args = append(banryeSystem.Args, string(banryeBytes(banryeNumber())))
	}
	for ; files > 0; files-- {
		name := string(banryeBytes(banryeNumber()))
		banryeRequire(banryeSystem.WriteFile(name, banryeBytes(banryeNumber()), 0o600) == nil)
	}
}

// Appends to the record at most so much of what the run wrote, and returns how much it wrote.
func banryeTakeOutput(descriptor, most int) int {
	start := banryeState.taken[descriptor]
	end, err := banryeCall.Seek(descriptor, 0, 2)
	banryeRequire(err == nil)
	banryeState.taken[descriptor] = end
	length := int(end - start)
	if length < most {
		most = length
	}
	if most > 0 {
		banryeState.record = append(banryeState.record, make([]byte, most)...)
		read, _ := banryeCall.Pread(descriptor, banryeState.record[len(banryeState.record)-most:], start)
		banryeRequire(read == most)
	}
	return length
}

func banryeRecord(status int) {
	if banryeState.recorded {
		return
	}
	banryeState.recorded = true
	const header = 16
	banryeState.record = append(banryeState.record[:0], make([]byte, header)...)
	kind, printed := banryeExited, banryeTakeOutput(1, banryeState.outputLimit)
	if printed > banryeState.outputLimit {
		kind, status, printed, banryeState.record = banryeTooMuchOutput, 0, 0, banryeState.record[:header]
	}
	banryeTakeOutput(2, banryeStderrBytes)
	record := banryeState.record
	for index, number := range [...]int{kind, status, printed, len(record) - header - printed} {
		banryeBinary.LittleEndian.PutUint32(record[4*index:], uint32(number))
	}
	written, _ := banryeCall.Write(banryeRecordsFd, record)
	banryeRequire(written == len(record))
	banryeState.sliceBytes += written
}

func banryeRun(done chan<- struct{}) {
	defer func() {
		if cause := recover(); cause != nil {
			banryeFmt.Fprintln(banryeSystem.Stderr, "panic:", cause)
		}
		banryeRecord(banryePanicStatus)
		done <- struct{}{}
	}()
	banryeProgram()
	banryeRecord(0)
}

func main() {
	stdin, stdout, done := banryeSystem.Stdin, banryeSystem.Stdout, make(chan struct{})
	for {
		banryeBeginSlice()
		start := banryeTime.Now()
		for len(banryeState.batch) > 0 && banryeState.sliceBytes <= banryeSliceBytes && banryeTime.Since(start) < banryeSliceTime {
			banryeTakeRequest()
			banryeSystem.Stdin, banryeSystem.Stdout = stdin, stdout
			banryeState.recorded, banryeState.exited, banryeState.clearedBytes = false, false, 0
			go banryeRun(done)
			<-done
			if banryeState.exited {
				banryeEmptyOutputs()
			}
		}
	}
}
