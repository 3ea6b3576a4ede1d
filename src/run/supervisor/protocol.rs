//! The messages between banrye and a supervisor: lists of byte strings, with descriptors attached.

use std::ffi::{OsStr, OsString};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use crate::run::launch::{ExitReport, Launch, ProcessLimits};

const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(16));

pub(super) struct StartRequest {
    pub launch: Launch,
    pub descriptors: Vec<(RawFd, OwnedFd)>,
}

pub(super) enum Event {
    Started(u32),
    Failed(String),
    Ended(ExitReport),
}

pub(super) fn send_start_request(
    socket: &UnixStream,
    launch: &Launch,
    descriptors: &[(RawFd, BorrowedFd<'_>)],
) -> io::Result<()> {
    let (numbers, descriptors): (Vec<RawFd>, Vec<_>) = descriptors.iter().copied().unzip();
    let environment = launch
        .environment
        .iter()
        .flat_map(|(name, value)| [name, value]);
    let fields = [
        serde_json::to_vec(&(launch.limits, numbers))?,
        pack_texts(&launch.command),
        pack_texts(environment),
        pack_texts(&launch.readable),
        pack_texts(&launch.folder),
    ];
    send(socket, &fields, &descriptors)
}

pub(super) fn receive_start_request(socket: &UnixStream) -> io::Result<StartRequest> {
    let ([header, command, environment, readable, folder], descriptors) = receive(socket)?;
    let (limits, numbers): (ProcessLimits, Vec<RawFd>) = serde_json::from_slice(&header)?;
    let environment: Vec<_> = unpack_texts(&environment).collect();
    let launch = Launch {
        command: unpack_texts(&command).collect(),
        environment: environment
            .as_chunks()
            .0
            .iter()
            .cloned()
            .map(Into::into)
            .collect(),
        readable: unpack_texts(&readable).map(PathBuf::from).collect(),
        folder: unpack_texts(&folder).next().map(PathBuf::from),
        limits,
    };
    Ok(StartRequest {
        launch,
        descriptors: numbers.into_iter().zip(descriptors).collect(),
    })
}

pub(super) fn send_event(socket: &UnixStream, event: Event) -> io::Result<()> {
    let (kind, header, text) = match event {
        Event::Started(id) => ("started", serde_json::to_vec(&id)?, Vec::new()),
        Event::Failed(cause) => ("failed", Vec::new(), cause.into_bytes()),
        Event::Ended(report) => ("ended", serde_json::to_vec(&report)?, report.stderr),
    };
    send(socket, &[kind.into(), header, text], &[])
}

pub(super) fn receive_event(socket: &UnixStream) -> io::Result<Event> {
    let ([kind, header, text], _) = receive(socket)?;
    Ok(match kind.as_slice() {
        b"started" => Event::Started(serde_json::from_slice(&header)?),
        b"ended" => Event::Ended(ExitReport {
            stderr: text,
            ..serde_json::from_slice(&header)?
        }),
        _ => Event::Failed(String::from_utf8_lossy(&text).into_owned()),
    })
}

fn pack<Field: AsRef<[u8]>>(fields: impl IntoIterator<Item = Field>) -> Vec<u8> {
    let mut packed = Vec::new();
    for field in fields {
        packed.extend_from_slice(&field.as_ref().len().to_ne_bytes());
        packed.extend_from_slice(field.as_ref());
    }
    packed
}

fn unpack(mut packed: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = packed.split_first_chunk()?;
        let field;
        (field, packed) = rest.split_at_checked(usize::from_ne_bytes(*length))?;
        Some(field)
    })
}

fn pack_texts<'a, Text: AsRef<OsStr> + 'a>(texts: impl IntoIterator<Item = &'a Text>) -> Vec<u8> {
    pack(texts.into_iter().map(|text| text.as_ref().as_bytes()))
}

fn unpack_texts(packed: &[u8]) -> impl Iterator<Item = OsString> {
    unpack(packed).map(|text| OsStr::from_bytes(text).to_owned())
}

fn send(socket: &UnixStream, fields: &[Vec<u8>], descriptors: &[BorrowedFd<'_>]) -> io::Result<()> {
    send_with_descriptors(socket, &pack([pack(fields)]), descriptors)
}

fn receive<const FIELDS: usize>(
    mut socket: &UnixStream,
) -> io::Result<([Vec<u8>; FIELDS], Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let (received, descriptors) = receive_with_descriptors(socket, &mut length)?;
    socket.read_exact(&mut length[received..])?;
    let mut packed = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut packed)?;
    let fields: Vec<_> = unpack(&packed).map(<[u8]>::to_vec).collect();
    Ok((
        fields.try_into().or(Err(io::ErrorKind::InvalidData))?,
        descriptors,
    ))
}

pub(super) fn send_with_descriptors(
    mut socket: &UnixStream,
    bytes: &[u8],
    descriptors: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() && !control.push(SendAncillaryMessage::ScmRights(descriptors)) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let sent = retry_on_intr(|| {
        sendmsg(
            socket,
            &[IoSlice::new(bytes)],
            &mut control,
            SendFlags::empty(),
        )
    })?;
    socket.write_all(&bytes[sent..])
}

pub(super) fn receive_with_descriptors(
    socket: &UnixStream,
    bytes: &mut [u8],
) -> io::Result<(usize, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(bytes)],
            &mut control,
            RecvFlags::empty(),
        )
    })?;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    descriptors
        .iter()
        .try_for_each(|descriptor| fcntl_setfd(descriptor, FdFlags::CLOEXEC))?;
    Ok((received.bytes, descriptors))
}
